#pragma once

#include "ui/link/extensions.h"
#include "ui/link/providerstore.h"
#include "ui/link/settingstore.h"
#include "ui/surfaces/surfaces.h"

namespace cere::ui {

struct PermissionHooks {
    std::function<QString()> openConversation;
    std::function<void()> showWorkspace;
};

/// Adds the Permissions page, and shows a live power session in the windows and at the top of the screen.
void mountPermissions(Extensions& extensions, BrokerLink& link, const SettingStore& settings,
                      const ProviderStore& providers, Surfaces& surfaces, const PermissionHooks& hooks);

} // namespace cere::ui
