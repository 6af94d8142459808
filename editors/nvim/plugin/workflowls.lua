if vim.g.loaded_workflowls then
  return
end
vim.g.loaded_workflowls = true

if vim.fn.has('nvim-0.11') == 0 then
  vim.notify('workflowls needs Neovim 0.11 or later.', vim.log.levels.WARN)
  return
end

vim.lsp.enable('workflowls')

-- Neovim itself reports a missing server only in its log.
vim.api.nvim_create_autocmd('FileType', {
  group = vim.api.nvim_create_augroup('workflowls', {}),
  pattern = '*yaml*',
  callback = function(event)
    local workflowls = require('workflowls')
    local problem = workflowls.root(event.buf) and workflowls.missing()
    if problem then
      vim.notify_once(problem, vim.log.levels.WARN)
    end
  end,
})

vim.api.nvim_create_user_command('Workflowls', function(call)
  require('workflowls.command').run(call.fargs)
end, {
  nargs = '+',
  desc = 'Show the matrix jobs, what an event runs, or the job graph',
  complete = function(lead, line)
    return require('workflowls.command').complete(lead, line)
  end,
})
