;;; editor.el --- The package, with the real server  -*- lexical-binding: t; -*-

;;; Commentary:

;; Run by editors/test/run, in a scratch repository.

;;; Code:

(require 'ert)
(require 'ert-x)
(require 'workflowls)

(defconst workflowls-test--repository default-directory)

;; Eglot's own limits, of 10 and 30 seconds, are too short for a loaded machine.
(setq jsonrpc-default-request-timeout 120
      eglot-connect-timeout 120
      eglot-sync-connect t)

(defun workflowls-test--wait (condition)
  "Send the edits, as an idle Emacs would, and wait until CONDITION is true."
  (eglot--signal-textDocument/didChange)
  (with-timeout (120 (ert-fail "Gave up waiting"))
    (while (not (funcall condition))
      (read-event nil nil 0.05))))

(defun workflowls-test--reports (code)
  "Return non-nil if a diagnostic has CODE."
  (seq-some (lambda (diagnostic) (string-search code (flymake-diagnostic-text diagnostic)))
            (flymake-diagnostics)))

(defun workflowls-test--go-to (text)
  "Move to the end of the first TEXT, which must exist."
  (goto-char (point-min))
  (search-forward text))

(defmacro workflowls-test--with-workflow (&rest body)
  "Run BODY in the workflow, with a new server whose diagnostics have arrived."
  `(with-current-buffer
       (find-file (expand-file-name ".github/workflows/ci.yml" workflowls-test--repository))
     (unwind-protect
         (let ((this-command nil))      ; completion sets it, and Flymake would wait for its end
           (run-hooks 'post-command-hook) ; Eglot connects from this hook
           (workflowls-test--wait (lambda () (workflowls-test--reports "unknown-key")))
           ,@body)
       (set-buffer-modified-p nil)
       (when-let* ((server (eglot-current-server)))
         (eglot-shutdown server nil 120))
       (kill-buffer))))

(ert-deftest workflowls-leaves-other-yaml-alone ()
  (pcase-dolist (`(,name . ,ours) '(("other.yml") ("my-action.yml") (".github/dependabot.yml") ("action.yml" . t)))
    (with-current-buffer (find-file-noselect (expand-file-name name workflowls-test--repository))
      (should (eq ours (eq major-mode 'workflowls-mode)))
      (kill-buffer))))

(ert-deftest workflowls-clears-a-diagnostic ()
  (workflowls-test--with-workflow
   (workflowls-test--go-to "timeout-minute")
   (insert "s")
   (workflowls-test--wait (lambda () (and (not (workflowls-test--reports "unknown-key"))
                                          (workflowls-test--reports "unknown-input"))))))

(ert-deftest workflowls-completes-a-matrix-key ()
  (workflowls-test--with-workflow
   (workflowls-test--go-to "matrix.toolchain")
   (delete-char -5)
   (completion-at-point)
   (workflowls-test--go-to "🚀 ${{ matrix.toolchain }}")))

(ert-deftest workflowls-completes-an-action-input ()
  (workflowls-test--with-workflow
   (workflowls-test--go-to "fetch-dept: 0")
   (insert "\n          persist-cr")
   (completion-at-point)
   (workflowls-test--go-to "\n          persist-credentials:")))

(ert-deftest workflowls-hovers ()
  (workflowls-test--with-workflow
   (workflowls-test--go-to "matrix.tool")
   (let (hover)
     (eglot-hover-eldoc-function (lambda (text &rest _) (setq hover text)))
     (workflowls-test--wait (lambda () hover))
     (should (string-search "oldstable" hover)))))

(ert-deftest workflowls-renames ()
  (workflowls-test--with-workflow
   (workflowls-test--go-to "toolch")
   (eglot-rename "release")
   (workflowls-test--go-to "release: [stable")
   (workflowls-test--go-to "🚀 ${{ matrix.release }}")))

(ert-deftest workflowls-applies-a-fix ()
  (workflowls-test--with-workflow
   (workflowls-test--go-to "fetch-d")
   (eglot-execute (eglot-current-server) (car (eglot-code-actions (point) (point) "quickfix")))
   (workflowls-test--go-to "fetch-depth: 0")))

(ert-deftest workflowls-shows-answers ()
  (workflowls-test--with-workflow
   (cl-flet ((shows (text) (with-current-buffer "*workflowls*" (string-search text (buffer-string)))))
     (workflowls-test--go-to "oldstable")
     (insert ", unsaved")
     (workflowls-matrix)
     (should (shows "unsaved"))
     (workflowls-plan "push" "main" '("go.mod"))
     (should (shows "push"))
     (workflowls-graph)
     (should (shows "lint"))
     (should-error (workflowls-matrix "no-such-job") :type 'user-error))))

(ert-deftest workflowls-passes-settings ()
  (let ((workflowls-audit t))
    (workflowls-test--with-workflow
     (should (workflowls-test--reports "unpinned")))))

(ert-deftest workflowls-explains-a-missing-program ()
  (let ((workflowls-program "no-such-workflowls"))
    (ert-with-message-capture messages
      (with-temp-buffer (workflowls-mode))
      (should (string-search "go install" messages)))))

;;; editor.el ends here
