#pragma once

#include "protocol/settingspec.h"

/// Settings > Companion, which her menu offers too, and Motion & expressions.
namespace cere::settings {

inline constexpr std::array petDocks{"off"_L1, "left"_L1, "right"_L1, "top"_L1, "bottom"_L1};
inline constexpr std::array idleProfiles{"calm"_L1, "natural"_L1, "playful"_L1, "studious"_L1};

Result<QString> tidyDock(const QString& typed);
Result<QString> tidyIdleProfile(const QString& typed);

inline constexpr Setting<qint64> petSize{{.key = "pet.size",
                                          .category = "Companion",
                                          .section = "The pet",
                                          .label = "Size",
                                          .help = "In percent, from 50 to 200.",
                                          .min = 50,
                                          .max = 200},
                                         100};

inline constexpr Setting<bool> petQuiet{
    {.key = "pet.quiet",
     .category = "Companion",
     .section = "The pet",
     .label = "Quiet mode",
     .help = "She stands still and does not say when a turn ends. Approvals still appear beside her."}};

inline constexpr Setting<bool> petReducedMotion{{.key = "pet.reducedMotion",
                                                 .category = "Companion",
                                                 .section = "The pet",
                                                 .label = "Reduced motion",
                                                 .help = "She shows what is happening in still poses."}};

inline constexpr Setting<bool> petShy{
    {.key = "pet.onlyWhenNeeded",
     .category = "Companion",
     .section = "The pet",
     .label = "Appear only when needed",
     .help = "She stays hidden, except while an approval waits or her panel is open."}};

inline constexpr Setting<bool> petOnTop{
    {.key = "pet.onTop",
     .category = "Companion",
     .section = "Her place",
     .label = "Always on top",
     .help = "Turned off, a fullscreen window covers her, and her panel is an ordinary window beside her."},
    true};

inline constexpr Setting<bool> petRoams{
    {.key = "pet.roams",
     .category = "Companion",
     .section = "Her place",
     .label = "Roaming",
     .help = "She strolls after the pointer while nothing else is going on. It needs Hyprland or X11."}};

inline constexpr Setting<QString> petDock{
    {.key = "pet.dock",
     .category = "Companion",
     .section = "Her place",
     .label = "Dock at an edge",
     .help = "She keeps to the left, right, top or bottom edge of her monitor.",
     .tidy = tidyDock},
    "off"};

inline constexpr Setting<QString> motionProfile{
    {.key = "motion.profile",
     .category = "Motion & expressions",
     .section = "Her manner",
     .label = "Idle profile",
     .help = "The gestures that she makes at rest: calm, natural, playful or studious.",
     .tidy = tidyIdleProfile},
    "natural"};

inline constexpr Setting<qint64> motionEnergy{{.key = "motion.energy",
                                               .category = "Motion & expressions",
                                               .section = "Her manner",
                                               .label = "Idle energy",
                                               .help = "How often she makes one, from 0, for never, to 100.",
                                               .max = 100},
                                              50};

inline constexpr Setting<qint64> motionIntensity{
    {.key = "motion.intensity",
     .category = "Motion & expressions",
     .section = "Her manner",
     .label = "Intensity",
     .help = "How large her movements are, in percent. At 0 she is still.",
     .max = 100},
    100};

inline constexpr Setting<bool> motionFollowsTone{
    {.key = "motion.tone",
     .category = "Motion & expressions",
     .section = "Her manner",
     .label = "Respond to conversational tone",
     .help = "Her face and body follow how an English reply sounds. It is a guess, made on this computer."},
    true};

} // namespace cere::settings
