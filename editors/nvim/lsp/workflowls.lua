-- No `filetypes`: that list is matched exactly, so it would miss a user's `yaml.github`.
return {
  cmd = { 'workflowls', 'serve' },
  root_dir = function(buffer, attach)
    local root = require('workflowls').root(buffer)
    if root then
      attach(root)
    end
  end,
  commands = {
    -- The code lens on a matrix.
    ['workflowls.matrix'] = function(command, context)
      require('workflowls').show('matrix', command.arguments[1], context.bufnr)
    end,
  },
}
