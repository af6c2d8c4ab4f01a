#pragma once

namespace cere {

class Problems;
class Settings;

/// Writes or removes the XDG autostart entry whenever its setting is changed.
void followAutostart(const Settings& settings, Problems& problems);

} // namespace cere
