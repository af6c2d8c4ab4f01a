#pragma once

#include "broker/providers/provider.h"

namespace cere {

class Keys;
class Settings;

/// OpenAI's Responses API.
std::unique_ptr<Provider> makeOpenAi(const Settings& settings, Keys& keys);
/// Anthropic's Messages API.
std::unique_ptr<Provider> makeAnthropic(const Settings& settings, Keys& keys);
/// Google's GenerateContent API.
std::unique_ptr<Provider> makeGoogle(const Settings& settings, Keys& keys);
/// Any server with OpenAI's chat completions.
std::unique_ptr<Provider> makeCompatible(const Settings& settings, Keys& keys);

} // namespace cere
