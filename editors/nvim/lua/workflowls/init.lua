local M = {}

--- Returns the repository of a workflow or an action, and nil for any other buffer.
---@param buffer integer
---@return string?
function M.root(buffer)
  local path = vim.fs.normalize(vim.api.nvim_buf_get_name(buffer), { expand_env = false })
  if path:match('^%a[%w+.-]+:/') then
    return nil -- a plugin's view of a file, such as fugitive://
  end
  if path:match('/action%.ya?ml$') or path:match('/%.github/workflows/[^/]+%.ya?ml$') then
    return path:match('^(.+)/%.github/') or vim.fs.root(buffer, '.git') or vim.fs.dirname(path)
  end
end

--- Returns the advice on how to install the server, if the configured program cannot be found.
---@return string?
function M.missing()
  local cmd = vim.lsp.config.workflowls.cmd
  if type(cmd) == 'table' and vim.fn.executable(cmd[1]) == 0 then
    return ('Cannot find %s. Put the program from a release archive on PATH, or run `go install ./cmd/workflowls` in a clone of workflowls.'):format(cmd[1])
  end
end

--- Shows text in the output window, which all commands share.
local function display(text)
  local name = 'workflowls://output'
  local buffer = vim.fn.bufadd(name)
  vim.bo[buffer].buftype, vim.bo[buffer].swapfile, vim.bo[buffer].modeline = 'nofile', false, false
  vim.bo[buffer].bufhidden, vim.bo[buffer].modifiable = 'wipe', true
  local lines = vim.split(text, '\n', { trimempty = true })
  vim.fn.bufload(buffer)
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, lines)
  vim.bo[buffer].modifiable = false
  vim.keymap.set('n', 'q', '<Cmd>close<CR>', { buffer = buffer, desc = 'Close the output' })

  local window = vim.fn.bufwinid(buffer)
  if window == -1 then
    window = vim.api.nvim_open_win(buffer, false, { split = 'below', style = 'minimal' })
    vim.wo[window][0].wrap = false
  end
  vim.api.nvim_win_set_height(window, math.min(#lines + 1, math.floor(vim.o.lines / 2)))
  vim.api.nvim_set_current_win(window)
end

--- Runs one of the server's commands on a buffer, and shows its text.
---@param view 'matrix'|'plan'|'graph'
---@param question table the command's argument; `uri` is filled in
---@param buffer integer
function M.show(view, question, buffer)
  local client = vim.lsp.get_clients({ bufnr = buffer, name = 'workflowls' })[1]
  if not client then
    return vim.notify(M.missing() or 'workflowls is not attached: open a file in .github/workflows.', vim.log.levels.WARN)
  end
  local argument = vim.tbl_extend('force', question, { uri = vim.uri_from_bufnr(buffer) })
  client:request('workspace/executeCommand', { command = 'workflowls.' .. view, arguments = { argument } }, function(err, result)
    if err then
      return vim.notify('workflowls: ' .. err.message, vim.log.levels.WARN)
    end
    display(result.text)
  end, buffer)
end

return M
