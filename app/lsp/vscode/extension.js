// Starts `roughcut lsp` when a .kb file is opened.
const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const command = workspace.getConfiguration("roughcut").get("command");
  client = new LanguageClient("roughcut", "Roughcut", { command, args: ["lsp"] }, { documentSelector: ["roughcut"] });
  return client.start();
};

exports.deactivate = () => client?.stop();
