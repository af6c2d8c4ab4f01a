#pragma once

namespace cere {

class Providers;
class Settings;

/// Keeps a provider listed for each agent in the setting `acp.agents`.
void followAcpAgents(const Settings& settings, Providers& providers);

} // namespace cere
