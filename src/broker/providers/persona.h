#pragma once

#include <QString>

namespace cere {

class Settings;

/// What every provider is told about her name and manner. It is worded as a replacement, since an agent keeps
/// the earlier wording in its history.
QString personaInstructions(const Settings& settings);

} // namespace cere
