;;; lint.el --- Fail on any finding of the byte compiler or checkdoc  -*- lexical-binding: t; -*-

;;; Commentary:

;; Load this in batch mode, with the files to check as arguments.

;;; Code:

(require 'bytecomp)
(require 'checkdoc)

(let* ((compiled (make-temp-file "workflowls" nil ".elc"))
       (byte-compile-dest-file-function (lambda (_) compiled))
       (byte-compile-error-on-warn t)
       (clean t)
       (checkdoc-create-error-function
        (lambda (text start &rest _)
          (message "%s:%d: %s" buffer-file-name (line-number-at-pos start) text)
          (setq clean nil))))
  (dolist (file command-line-args-left)
    (unless (byte-compile-file file)
      (setq clean nil))
    (checkdoc-file file))
  (delete-file compiled)
  (kill-emacs (if clean 0 1)))

;;; lint.el ends here
