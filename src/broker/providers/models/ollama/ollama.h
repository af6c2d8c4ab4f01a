#pragma once

#include "broker/providers/provider.h"

namespace cere {

class Settings;

/// Ollama, through its native chat API.
std::unique_ptr<Provider> makeOllama(const Settings& settings);

} // namespace cere
