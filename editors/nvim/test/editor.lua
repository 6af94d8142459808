-- Run by editors/test/run, in a scratch repository. A failed assertion ends Neovim with status 1.
local workflow = '.github/workflows/ci.yml'
local patience = 120000

local function wait_for(what, condition)
  assert(vim.wait(patience, condition, 20), 'gave up waiting for ' .. what)
end

local function test(name, body)
  body()
  io.stdout:write('ok  ', name, '\n')
end

local function text()
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, false), '\n')
end

local function holds(part)
  return function()
    return text():find(part, 1, true) ~= nil
  end
end

local function reports(code)
  return vim.iter(vim.diagnostic.get(0)):any(function(diagnostic)
    return diagnostic.code == code
  end)
end

--- Puts the cursor on the last character of the first `part`.
local function go_to(part)
  vim.cmd('normal! gg')
  assert(vim.fn.search('\\V' .. part, 'ce') > 0, 'there is no ' .. part)
end

local function press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), 'nx', false)
end

--- Whether the server offers `label` just after the cursor.
local function offers(label)
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  local at = vim.lsp.util.make_position_params(0, client.offset_encoding)
  at.position.character = at.position.character + 1
  local result = client:request_sync('textDocument/completion', at, patience, 0).result
  return vim.iter(result.items or result):any(function(item)
    return item.label == label
  end)
end

local notices = {}
vim.notify = function(message)
  table.insert(notices, message)
end

test('other YAML is left alone', function()
  for _, name in ipairs({ 'other.yml', 'my-action.yml', '.github/dependabot.yml', 'action.yml', workflow }) do
    vim.cmd.edit(name)
  end
  wait_for('the workflow and the action to attach', function()
    return #vim.lsp.get_clients({ bufnr = 0 }) == 1 and #vim.lsp.get_clients({ bufnr = vim.fn.bufnr('^action.yml$') }) == 1
  end)
  assert(#vim.lsp.get_clients() == 1 and vim.tbl_count(vim.lsp.get_clients()[1].attached_buffers) == 2)
end)

test('a diagnostic appears, and typing clears it', function()
  wait_for('the diagnostic', function()
    return reports('unknown-key')
  end)
  go_to('timeout-minute')
  press('as<Esc>')
  wait_for('the diagnostic to clear', function()
    return not reports('unknown-key') and reports('unknown-input')
  end)
end)

test('a matrix key and an action input complete', function()
  go_to('matrix.tool')
  assert(offers('toolchain'))
  go_to('fetch-d')
  assert(offers('fetch-depth'))
end)

test('a fix applies', function()
  go_to('fetch-d')
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return action.isPreferred
    end,
  })
  wait_for('the fix', holds('fetch-depth: 0'))
end)

test('hover shows the values of a matrix key', function()
  go_to('matrix.tool')
  vim.lsp.buf.hover()
  wait_for('the hover', function()
    return vim.b.lsp_floating_preview ~= nil
  end)
  local window = vim.b.lsp_floating_preview
  assert(vim.api.nvim_win_call(window, holds('oldstable')))
  vim.api.nvim_win_close(window, true)
end)

test('rename reaches a use after an emoji', function()
  go_to('toolch')
  vim.lsp.buf.rename('release')
  wait_for('the rename', holds('🚀 ${{ matrix.release }}'))
  assert(holds('release: [stable')())
end)

test('the commands show their answers', function()
  for _, case in ipairs({
    { 'matrix test', 'oldstable' },
    { 'plan push ref=main changed=go.mod', 'push' },
    { 'graph', 'lint' },
  }) do
    vim.cmd('Workflowls ' .. case[1])
    wait_for(case[1], function()
      return vim.bo.buftype == 'nofile'
    end)
    assert(holds(case[2])(), text())
    vim.cmd.normal('q')
  end
  assert(#notices == 0, notices[1])
  vim.cmd('Workflowls plan push main')
  assert(table.remove(notices):find('Usage'))
end)

test('the code lens shows the matrix', function()
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  local document = { textDocument = vim.lsp.util.make_text_document_params(0) }
  local lens = vim.iter(client:request_sync('textDocument/codeLens', document, patience, 0).result):find(function(lens)
    return lens.command.command == 'workflowls.matrix'
  end)
  client:exec_cmd(lens.command, { bufnr = vim.api.nvim_get_current_buf() })
  wait_for('the table', function()
    return vim.bo.buftype == 'nofile' and holds('oldstable')()
  end)
  vim.cmd.normal('q')
end)

test('a missing program is explained', function()
  local function health(expected)
    vim.cmd.checkhealth('workflowls')
    wait_for(expected, holds(expected))
    vim.cmd.bwipeout()
  end
  health('Running in')
  vim.lsp.config('workflowls', { cmd = { 'no-such-workflowls' } })
  health('go install')
  vim.cmd.split('.github/workflows/new.yml')
  assert(table.concat(notices):find('go install'), vim.inspect(notices))
end)
