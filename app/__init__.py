"""The command line, the terminal consultation, the web page and the language server. They only present."""
