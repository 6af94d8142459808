-- The :Workflowls command.
local M = {}

local usage = 'Usage: :Workflowls matrix [JOB] | graph | plan [EVENT] [ref=REF] [changed=PATH]... [input=NAME=VALUE]...'

--- Each turns a subcommand's words into the server's argument, or into nil if they make no sense.
local questions = {}

function questions.matrix(words)
  return #words <= 1 and { job = words[1] } or nil
end

function questions.graph(words)
  return #words == 0 and {} or nil
end

function questions.plan(words)
  local question = { event = 'push', inputs = vim.empty_dict() }
  for i, word in ipairs(words) do
    local key, value = word:match('^(%a+)=(.*)$')
    if key == 'ref' then
      question.ref = value
    elseif key == 'changed' then
      question.changed = vim.list_extend(question.changed or {}, { value })
    elseif key == 'input' and value:find('=') then
      local name, given = value:match('^(.-)=(.*)$')
      question.inputs[name] = given
    elseif i == 1 and not key then
      question.event = word
    else
      return nil
    end
  end
  return question
end

function M.run(words)
  local view = words[1]
  local question = questions[view] and questions[view](vim.list_slice(words, 2))
  if not question then
    return vim.notify(usage, vim.log.levels.WARN)
  end
  -- From the output window, a command is about the workflow that it was opened from.
  local from_output = vim.api.nvim_buf_get_name(0) == 'workflowls://output'
  local buffer = from_output and vim.fn.winbufnr(vim.fn.winnr('#')) or vim.api.nvim_get_current_buf()
  require('workflowls').show(view, question, buffer)
end

function M.complete(lead, line)
  local offers = {}
  if line:match('^%s*%S+%s+%S*$') then
    offers = { 'graph', 'matrix', 'plan' }
  elseif line:match('^%s*%S+%s+plan%s') then
    offers = { 'changed=', 'input=', 'ref=' }
  end
  return vim.tbl_filter(function(offer)
    return vim.startswith(offer, lead)
  end, offers)
end

return M
