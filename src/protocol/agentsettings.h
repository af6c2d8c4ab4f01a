#pragma once

#include "protocol/connectionsettings.h"

/// The agents in Settings > Connections other than Codex and Claude Code.
namespace cere::settings {

/// Gives "name = command line". With no name, the program's own is taken.
Result<QString> tidyAcpAgent(const QString& typed);
inline constexpr auto acpNameEnd = " = "_L1;

inline constexpr Setting<QStringList> acpAgents{
    {.key = "acp.agents",
     .category = "Connections",
     .section = "Other agents",
     .label = "ACP agents",
     .help = "Any agent that speaks the Agent Client Protocol: a name, and the command that starts it.",
     .placeholder = "gemini = gemini --acp",
     .max = 32,
     .tidy = tidyAcpAgent}};

inline constexpr Setting<QString> antigravityPath{
    {.key = "antigravity.path",
     .category = "Connections",
     .section = "AntiGravity",
     .label = "Program",
     .help = "CERE_ANTIGRAVITY_BIN overrides this. Google's terms may forbid using its sign-in through other "
             "programs.",
     .placeholder = "Found automatically",
     .tidy = tidyProgramPath}};

} // namespace cere::settings
