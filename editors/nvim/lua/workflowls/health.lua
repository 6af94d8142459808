local M = {}

function M.check()
  vim.health.start('workflowls')
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.health.error('Neovim 0.11 or later is needed.')
  end
  local problem = require('workflowls').missing()
  if problem then
    return vim.health.error(problem)
  end

  local cmd = vim.lsp.config.workflowls.cmd
  if type(cmd) == 'table' then
    local result = vim.system({ cmd[1], '--version' }, { text = true }):wait()
    local report = result.code == 0 and vim.health.ok or vim.health.error
    report(('%s: %s'):format(vim.fn.exepath(cmd[1]), vim.trim(result.stdout .. result.stderr)))
  end

  local clients = vim.lsp.get_clients({ name = 'workflowls' })
  for _, client in ipairs(clients) do
    vim.health.ok(('Running in %s'):format(client.root_dir))
  end
  if #clients == 0 then
    vim.health.info('Not running. It starts with the first workflow or action.yml that you open.')
  end
  if vim.fn.executable('shellcheck') == 0 then
    vim.health.info('ShellCheck is not installed. With it, `run` scripts get more checks.')
  end
end

return M
