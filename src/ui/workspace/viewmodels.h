#pragma once

#include "ui/chat/approvalprompt.h"
#include "ui/chat/messageactions.h"
#include "ui/library/commandpalette.h"
#include "ui/settings/settingsform.h"
#include "ui/workspace/navigation.h"
#include "ui/workspace/petoptions.h"
#include "ui/workspace/turnnotice.h"

namespace cere::ui {

/// Makes and joins the objects that the windows bind to.
struct ViewModels {
    ViewModels();

    /// The required properties of a `CereWindow`.
    QVariantMap windowProperties();

    BrokerLink link;
    Extensions extensions;
    ProviderStore providers{link};
    SettingStore settings{link};
    ConversationStore conversations{link, providers};
    ApprovalStore approvals{link};
    ChatSession chat{link, providers, conversations, settings, extensions};
    Dialogs dialogs;
    MessageActions messageActions{link, chat, extensions};
    Browser browser{link, conversations, dialogs};
    ConversationActions conversationActions{link, chat, browser, dialogs, extensions};
    CommandPalette commands{link, chat, conversations, browser, extensions};
    ApprovalPrompt prompt{link, approvals, providers};
    SettingsForm form{link, settings, providers, extensions};
    Navigation navigation;
    PetOptions petOptions{link, settings};
    TurnNotice notice{link, conversations, providers, extensions};
};

} // namespace cere::ui
