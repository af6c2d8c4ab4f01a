#pragma once

#include "protocol/settingspec.h"

/// The settings of the panel, the workspace and the tray.
namespace cere::settings {

inline constexpr Setting<qint64> interfaceScale{
    {.key = "interface.scale",
     .category = "Application",
     .section = "Interface",
     .label = "Interface scale",
     .help = "The size of text and controls, in percent from 75 to 200. The pet has a size of her own.",
     .min = 75,
     .max = 200},
    100};

inline constexpr Setting<bool> trayIcon{{.key = "interface.tray",
                                         .category = "Application",
                                         .section = "Interface",
                                         .label = "Tray icon",
                                         .help = "Opens, hides and quits Cere, in a bar that has a tray."},
                                        true};

inline constexpr Setting<bool> startsAtLogin{
    {.key = "interface.autostart",
     .category = "Companion",
     .section = "The pet",
     .label = "Start at login",
     .help = "Adds an autostart entry. Hyprland and Sway run those only through UWSM or dex."}};

inline constexpr Setting<QString> newConversationDefaults{
    {.key = "interface.defaults",
     .category = "Connections",
     .section = "New conversations",
     .label = "Saved defaults",
     .help = "What “Save as my defaults” stored, as JSON. Only the New conversation page uses it."},
    ""};

} // namespace cere::settings
