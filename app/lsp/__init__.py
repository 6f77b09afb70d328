"""Help in the author's editor: the language server, and the grammars that colour `.kb` files."""
