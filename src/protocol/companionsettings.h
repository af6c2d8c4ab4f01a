#pragma once

#include "protocol/settingspec.h"

/// Settings > Companion. Her menu offers the same.
namespace cere::settings {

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

} // namespace cere::settings
