package main

import (
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"workflowls/lsp"
)

var _ = add(serveCommand())

func serveCommand() *cobra.Command {
	var logFile string
	command := &cobra.Command{
		Use:   "serve",
		Short: "Run the language server on standard input and output",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) (err error) {
			collectLess()
			log := os.Stderr
			if logFile != "" {
				if log, err = os.OpenFile(logFile, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600); err != nil {
					return err
				}
			}
			core := zapcore.NewCore(zapcore.NewConsoleEncoder(zap.NewDevelopmentEncoderConfig()), zapcore.Lock(log), zap.InfoLevel)
			stdio := struct {
				io.Reader
				io.WriteCloser
			}{os.Stdin, os.Stdout}
			err = lsp.Serve(command.Context(), stdio, lsp.Options{Version: command.Root().Version, Offline: offline, Log: zap.New(core)})
			if errors.Is(err, lsp.ErrNoShutdown) {
				return exitStatus(1)
			}
			return err
		},
	}
	command.Flags().Bool("stdio", true, "accepted for clients that pass it; there is no other transport")
	command.Flags().StringVar(&logFile, "log-file", "", "append the log to this `file` rather than to standard error")
	return command
}
