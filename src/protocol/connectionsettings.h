#pragma once

#include "protocol/settingspec.h"

/// Settings > Connections. A key that starts with a provider's id is shown on that provider's card, and
/// changing it checks the provider again.
namespace cere::settings {

inline constexpr int ollamaPort = 11434;

Result<QString> tidyProgramPath(const QString& typed);
Result<QString> tidyOllamaAddress(const QString& typed);
/// The address that was `saved` in the settings, or else the environment's, or else the usual one.
Result<QUrl> ollamaServer(const QString& saved);

inline constexpr Setting<QString> defaultProvider{
    {.key = "conversations.provider",
     .category = "Connections",
     .section = "New conversations",
     .label = "Default provider",
     .help = "The provider to start with, by its id, such as claude. An API is never chosen for you.",
     .placeholder = "The first that is ready",
     .max = 200}};

inline constexpr Setting<QString> codexPath{{.key = "codex.path",
                                             .category = "Connections",
                                             .section = "Codex",
                                             .label = "Program",
                                             .help = "CERE_CODEX_BIN overrides this.",
                                             .placeholder = "Found automatically",
                                             .tidy = tidyProgramPath}};

inline constexpr Setting<bool> codexEditsFreely{
    {.key = "codex.editsFreely",
     .category = "Connections",
     .section = "Codex",
     .label = "Edit the project without asking",
     .help = "Codex may then write inside the project folder. It still asks for anything beyond."}};

inline constexpr Setting<QString> claudePath{{.key = "claude.path",
                                              .category = "Connections",
                                              .section = "Claude Code",
                                              .label = "Program",
                                              .help = "CERE_CLAUDE_BIN overrides this.",
                                              .placeholder = "Found automatically",
                                              .tidy = tidyProgramPath}};

inline constexpr Setting<bool> agentsGetApiKeys{
    {.key = "agents.passApiKeys",
     .category = "Connections",
     .section = "Agents",
     .label = "Pass API keys to agents",
     .help = "An agent that finds a key in Cere's environment bills that key instead of your subscription."}};

inline constexpr Setting<qint64> agentIdleSeconds{
    {.key = "agents.idleSeconds",
     .category = "Connections",
     .section = "Agents",
     .label = "Seconds before an idle agent is closed",
     .help = "Closing frees its memory and ends what it left running. The next message resumes it.",
     .min = 1,
     .max = 86'400},
    120};

inline constexpr Setting<QString> ollamaUrl{
    {.key = "ollama.url",
     .category = "Connections",
     .section = "Ollama",
     .label = "Server address",
     .help = "For new conversations. If it is empty, CERE_OLLAMA_HOST or else OLLAMA_HOST gives the address.",
     .placeholder = "http://127.0.0.1:11434",
     .tidy = tidyOllamaAddress}};

inline constexpr Setting<QString> ollamaModel{{.key = "ollama.model",
                                               .category = "Connections",
                                               .section = "Ollama",
                                               .label = "Default model",
                                               .help = "A Cloud model is never chosen for you.",
                                               .placeholder = "The first local chat model",
                                               .max = 200}};

inline constexpr Setting<qint64> ollamaContext{
    {.key = "ollama.contextTokens",
     .category = "Connections",
     .section = "Ollama",
     .label = "Context size in tokens",
     .help = "A larger context remembers more and takes more memory. A model's own limit still holds.",
     .min = 512,
     .max = 4'194'304},
    8192};

} // namespace cere::settings
