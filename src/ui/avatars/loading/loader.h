#pragma once

#include "avatars/catalog.h"
#include "avatars/pack.h"
#include "ui/companion/puppet.h"

namespace cere::ui {

using LoadedPuppet = Result<std::unique_ptr<Puppet>>;

/// Checks everything that drawing relies on, and decodes the art. Any thread may call these.
LoadedPuppet loadPuppet(const avatars::Pack& pack);
/// The same, but it trusts the cast, which the tests check.
LoadedPuppet loadPuppet(const avatars::Entry& entry);

} // namespace cere::ui
