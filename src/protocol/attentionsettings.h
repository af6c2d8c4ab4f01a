#pragma once

#include "protocol/settingspec.h"

/// The settings for working with several agents at once.
namespace cere::settings {

inline constexpr Setting<bool> attentionNotifies{
    {.key = "attention.notify",
     .category = "Application",
     .section = "Attention",
     .label = "Desktop notifications",
     .help = "When a turn ends out of sight, or a linked terminal waits at its own prompt."},
    true};

inline constexpr Setting<bool> attentionSounds{{.key = "attention.sound",
                                                .category = "Application",
                                                .section = "Attention",
                                                .label = "Notification sound",
                                                .help = "Plays the desktop's sound for finished work."}};

inline constexpr Setting<bool> attentionKeepsAwake{
    {.key = "attention.keepAwake",
     .category = "Application",
     .section = "Attention",
     .label = "Stay awake while agents work",
     .help = "The computer does not count as idle meanwhile, which can also put off an idle lock."},
    true};

inline constexpr Setting<bool> terminalAnswersCodex{
    {.key = "terminals.answerCodex",
     .category = "Connections",
     .section = "Terminals and checkpoints",
     .label = "Answer Codex's terminal prompts in Cere",
     .help =
         "For `cere terminal codex`. Its own prompt then appears only after 30 seconds without an answer."}};

inline constexpr Setting<qint64> checkpointMegabytes{
    {.key = "checkpoints.megabytes",
     .category = "Connections",
     .section = "Terminals and checkpoints",
     .label = "Room for checkpoints, in MiB",
     .help = "They show and undo what a turn changed. The oldest go first. With 0, none are taken.",
     .max = 100'000},
    1024};

} // namespace cere::settings
