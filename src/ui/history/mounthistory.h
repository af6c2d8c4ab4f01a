#pragma once

#include "ui/chat/chatsession.h"
#include "ui/link/extensions.h"

namespace cere::ui {

/// The Import page, and the way to fork the open conversation.
void mountHistory(Extensions& extensions, BrokerLink& link, const ProviderStore& providers,
                  ChatSession& chat);

} // namespace cere::ui
