#pragma once

#include "protocol/settingspec.h"

/// Settings > AI assistance. Everything here starts off.
namespace cere::settings {

inline constexpr Setting<bool> assistApplications{{.key = "assistance.applications",
                                                   .category = "AI assistance",
                                                   .section = "What models and agents may use",
                                                   .label = "Applications",
                                                   .help = "List them, and ask to launch one."}};

inline constexpr Setting<bool> assistFiles{
    {.key = "assistance.files",
     .category = "AI assistance",
     .section = "What models and agents may use",
     .label = "Files and folders",
     .help = "Ask to open one in its usual application. This reads nothing."}};

inline constexpr Setting<bool> assistWindows{
    {.key = "assistance.windows",
     .category = "AI assistance",
     .section = "What models and agents may use",
     .label = "Windows and workspaces",
     .help = "Read window titles, and ask to focus or move a window or change workspace."}};

inline constexpr Setting<bool> assistMedia{
    {.key = "assistance.media",
     .category = "AI assistance",
     .section = "What models and agents may use",
     .label = "Media and volume",
     .help = "See what is playing, control it and set the volume, unasked."}};

inline constexpr Setting<bool> assistTimers{{.key = "assistance.timers",
                                             .category = "AI assistance",
                                             .section = "What models and agents may use",
                                             .label = "Timers",
                                             .help = "Start and list timers, unasked."}};

inline constexpr Setting<bool> assistCapture{
    {.key = "assistance.capture",
     .category = "AI assistance",
     .section = "What models and agents may use",
     .label = "Screen capture",
     .help = "Ask to capture the focused display. You then decide whether the model sees it."}};

inline constexpr Setting<bool> assistScripts{
    {.key = "assistance.scripts",
     .category = "AI assistance",
     .section = "What models and agents may use",
     .label = "Saved scripts",
     .help = "List your saved scripts, and ask to run one with its saved arguments."}};

inline constexpr Setting<bool> assistDelegation{
    {.key = "assistance.delegation",
     .category = "AI assistance",
     .section = "What models and agents may use",
     .label = "Delegation",
     .help =
         "Lets a model ask to hand tasks to Codex or Claude Code in its project. You review each prompt."}};

inline constexpr Setting<bool> assistPaused{{.key = "assistance.paused",
                                             .category = "AI assistance",
                                             .section = "Permissions",
                                             .label = "Pause Cere actions",
                                             .help = "No model or agent can use any of Cere's tools, even "
                                                     "after a restart. An agent's own commands go on."}};

inline constexpr Setting<bool> assistBroad{
    {.key = "assistance.broadControl",
     .category = "AI assistance",
     .section = "Permissions",
     .label = "Broad control",
     .help = "Lets you grant a project one category for a limited time, in Permissions. Turning it off ends "
             "every grant."}};

inline constexpr Setting<bool> skipCliPrompts{
    {.key = "assistance.skipCliPrompts",
     .category = "AI assistance",
     .section = "Permissions",
     .label = "Skip CLI permission prompts",
     .help = "Agents run without their sandbox. Folder trust, commands, file changes, scripts and delegation "
             "are approved unasked. Questions still wait for you."}};

inline constexpr Setting<bool> skipComputerPrompts{
    {.key = "assistance.skipComputerPrompts",
     .category = "AI assistance",
     .section = "Permissions",
     .label = "Skip computer permission prompts",
     .help = "Desktop actions are approved unasked. Showing a capture to a model, or opening a program as a "
             "file, still waits for you."}};

} // namespace cere::settings
