;;; workflowls.el --- GitHub Actions workflows, with Eglot  -*- lexical-binding: t; -*-

;; Copyright (c) 2027 The workflowls authors
;; SPDX-License-Identifier: MIT

;; Version: 0.1.0
;; Package-Requires: ((emacs "30.1"))
;; Keywords: languages, tools

;;; Commentary:

;; Opens .github/workflows/*.yml and action.yml in `workflowls-mode', which
;; starts the workflowls language server through Eglot.  Other YAML is left
;; alone.  `workflowls-matrix', `workflowls-plan' and `workflowls-graph' show
;; what a workflow will do.

;;; Code:

(require 'eglot)

(defgroup workflowls nil
  "GitHub Actions workflows."
  :group 'languages)

(defcustom workflowls-program "workflowls"
  "The server's name on variable `exec-path', or its absolute file name."
  :type 'string
  :risky t)

(defcustom workflowls-offline nil
  "Whether the server uses no network.  It is read when the server starts."
  :type 'boolean)

(defcustom workflowls-audit nil
  "Whether to add the hardening advice.  It is read when the server starts."
  :type 'boolean)

(defcustom workflowls-shellcheck t
  "Whether to use ShellCheck on scripts.  It is read when the server starts."
  :type 'boolean)

;;;; The mode

(defun workflowls--parent ()
  "Turn on the best YAML mode at hand.  Stock Emacs has none that works."
  (cond ((and (treesit-available-p) (treesit-language-available-p 'yaml))
         (yaml-ts-mode))
        ((fboundp 'yaml-mode) (yaml-mode))
        (t (prog-mode)
           (setq-local comment-start "# "
                       font-lock-defaults
                       '((("\\(?:^\\|[ \t]\\)\\(#.*\\)" 1 'font-lock-comment-face)
                          ("^[ -]*\\([[:alnum:]_-]+\\):\\(?: \\|$\\)" 1 'font-lock-property-name-face))
                         t)))))

(defvar-keymap workflowls-mode-map
  "C-c C-t" #'workflowls-matrix
  "C-c C-p" #'workflowls-plan
  "C-c C-j" #'workflowls-graph)

;;;###autoload
(define-derived-mode workflowls-mode workflowls--parent "Workflow"
  "Major mode for GitHub Actions workflows and actions."
  :after-hook (workflowls--start)
  (setq-local indent-tabs-mode nil)
  (font-lock-add-keywords nil '(("\\${{.*?}}" 0 'font-lock-preprocessor-face t)) 'append))

;; In `auto-mode-alist', `yaml-ts-mode' would put itself in front as it loads.
;;;###autoload
(progn
  (defun workflowls--file-p ()
    "Return non-nil if the buffer visits a workflow or an action."
    (let ((case-fold-search nil))
      (string-match-p "/\\(\\.github/workflows/[^/]+\\|action\\)\\.ya?ml\\'"
                      (or buffer-file-name ""))))
  (add-to-list 'magic-mode-alist '(workflowls--file-p . workflowls-mode)))

;;;; The server

(defun workflowls--start ()
  "Start the server, or say how to install it."
  (if (executable-find workflowls-program t)
      (eglot-ensure)
    (message "Cannot find %s.  Put the program from a release archive on PATH, \
or run \"go install ./cmd/workflowls\" in a clone of workflowls."
             workflowls-program)))

(defun workflowls--contact (&rest _)
  "Tell Eglot how to start the server."
  (cl-flet ((json (value) (if value t :json-false)))
    (list workflowls-program "serve"
          :initializationOptions (list :offline (json workflowls-offline)
                                       :audit (json workflowls-audit)
                                       :shellcheck (json workflowls-shellcheck)))))

(add-to-list 'eglot-server-programs
             '((workflowls-mode :language-id "yaml") . workflowls--contact))

;;;; Commands

(defun workflowls--show (command &rest question)
  "Show the server's answer to COMMAND, whose argument is the plist QUESTION."
  (let* ((server (or (eglot-current-server)
                     (user-error "The workflowls server is not running in this buffer")))
         (argument `(:uri ,(eglot-path-to-uri buffer-file-name) ,@question))
         (answer (condition-case failure
                     (eglot-execute server (list :command command :arguments (vector argument)))
                   (jsonrpc-error
                    (user-error "%s" (alist-get 'jsonrpc-error-message (cddr failure)))))))
    (with-current-buffer (get-buffer-create "*workflowls*")
      (let ((inhibit-read-only t))
        (erase-buffer)
        (save-excursion (insert (plist-get answer :text))))
      (special-mode)
      (setq truncate-lines t)
      (display-buffer (current-buffer)))))

(defun workflowls-matrix (&optional job)
  "List the jobs that each matrix gives, or only that of JOB.
With a prefix argument, ask for JOB."
  (interactive (and current-prefix-arg (list (read-string "Job: "))) workflowls-mode)
  (workflowls--show "workflowls.matrix" :job (or job "")))

(defun workflowls-plan (event &optional ref changed inputs)
  "Show what EVENT would run on the branch or tag REF.
CHANGED is a list of changed files, and INPUTS a list of strings
\"NAME=VALUE\".  With a prefix argument, ask for those two as well."
  (interactive
   `(,(read-string (format-prompt "Event" "push") nil nil "push")
     ,(read-string "Branch or tag (may be empty): ")
     ,@(and current-prefix-arg
            (mapcar (lambda (prompt) (split-string-shell-command (read-string prompt)))
                    '("Changed files: " "Inputs, as NAME=VALUE: "))))
   workflowls-mode)
  (let ((values (make-hash-table :test #'equal)))
    (dolist (input inputs)
      (let ((split (or (string-search "=" input)
                       (user-error "Write the input %s as NAME=VALUE" input))))
        (puthash (substring input 0 split) (substring input (1+ split)) values)))
    (workflowls--show "workflowls.plan" :event event :ref (or ref "")
                      :changed (and changed (vconcat changed)) :inputs values)))

(defun workflowls-graph ()
  "Show the jobs and what they wait for."
  (interactive nil workflowls-mode)
  (workflowls--show "workflowls.graph"))

(provide 'workflowls)
;;; workflowls.el ends here
