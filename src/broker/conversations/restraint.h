#pragma once

#include <QString>

namespace cere {

/// Holds a turn that a phone began to what that phone was granted.
struct Restraint {
    QString phone;
    bool skipsPrompts = false; ///< Skip CLI permission prompts applies to it.
    bool controlsDesktop = false;
};

} // namespace cere
