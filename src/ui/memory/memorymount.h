#pragma once

#include "ui/link/extensions.h"
#include "ui/link/settingstore.h"

namespace cere::ui {

class ChatSession;

void mountMemory(Extensions& extensions, BrokerLink& link, const SettingStore& settings,
                 const ChatSession& chat);

} // namespace cere::ui
