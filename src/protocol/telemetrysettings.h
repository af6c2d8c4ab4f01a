#pragma once

#include "protocol/settingspec.h"

/// Settings > Workspace telemetry. Changing any of them discards what has been collected.
namespace cere::settings {

Result<QString> tidyTelemetryRoot(const QString& typed);

inline constexpr Setting<bool> telemetryEnabled{
    {.key = "telemetry.enabled",
     .category = "Workspace telemetry",
     .section = "Collection",
     .label = "Tell models what is going on in a project",
     .help =
         "The branch, the last exit status and the newest edits go with each request to Ollama or an API. "
         "Agents get nothing automatically, because their programs save what they are sent."}};

inline constexpr Setting<bool> telemetryPaused{
    {.key = "telemetry.paused",
     .category = "Workspace telemetry",
     .section = "Collection",
     .label = "Paused",
     .help = "Nothing is collected or sent until you resume, even after a restart."}};

inline constexpr Setting<QStringList> telemetryRoots{
    {.key = "telemetry.roots",
     .category = "Workspace telemetry",
     .section = "Collection",
     .label = "Project folders",
     .help = "Nothing outside them is kept. Choose a repository's top folder to include its branch.",
     .placeholder = "~/code/project",
     .max = 64,
     .tidy = tidyTelemetryRoot}};

inline constexpr Setting<QStringList> telemetryExclusions{
    {.key = "telemetry.exclusions",
     .category = "Workspace telemetry",
     .section = "Collection",
     .label = "Files to leave out",
     .help =
         "Patterns as in .gitignore. What Git ignores, dependencies and build output are left out anyway.",
     .placeholder = "*.csv",
     .max = 64}};

inline constexpr Setting<bool> telemetryCommands{
    {.key = "telemetry.commands",
     .category = "Workspace telemetry",
     .section = "Text from your terminal",
     .label = "Include the last command",
     .help = "Secrets in known forms are removed. Leave this off if you type others."}};

inline constexpr Setting<bool> telemetryOutput{
    {.key = "telemetry.output",
     .category = "Workspace telemetry",
     .section = "Text from your terminal",
     .label = "Include error output",
     .help = "The last five lines of standard error, only from commands that you start with cere-run."}};

} // namespace cere::settings
