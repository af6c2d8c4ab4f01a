#include "ui/workspace/viewmodels.h"

#include "protocol/workspacesettings.h"
#include "ui/chat/failureoffer.h"
#include "ui/controls/theme.h"
#include "ui/history/mounthistory.h"
#include "ui/library/shelf.h"
#include "ui/memory/memorymount.h"
#include "ui/personality/personalityeditor.h"
#include "ui/settings/telemetryview.h"
#include "ui/workspace/paletteentries.h"

namespace cere::ui {

ViewModels::ViewModels() {
    // Features add their pages, cards, buttons and palette entries here.
    mountPaletteEntries(*this);
    mountShelves(extensions, link, chat);
    mountSavedDefaults(extensions, chat);
    mountFailureOffer(extensions, link, chat);
    mountTelemetry(extensions, link);
    mountMemory(extensions, link, settings, chat);
    mountHistory(extensions, link, providers, chat);
    mountPersonality(extensions, link, settings);
    mountPetOptions(extensions, petOptions);

    QObject::connect(&settings, &SettingStore::changed, &navigation, [this] {
        Theme::instance().setScale(static_cast<double>(settings.get(settings::interfaceScale)) / 100);
    });
    QObject::connect(&chat, &ChatSession::engaged, &navigation, &Navigation::showChat);
    QObject::connect(&extensions, &Extensions::pageRequested, &navigation, &Navigation::setPage);
    QObject::connect(&extensions, &Extensions::settingRequested, &form, [this](const QString& place) {
        form.reveal(place);
        navigation.setPage(u"settings"_s);
    });
    QObject::connect(&providers, &ProviderStore::setupRequested, &extensions, &Extensions::settingRequested);
    QObject::connect(&chat, &ChatSession::changed, &prompt, [this] { prompt.prefer(chat.conversationId()); });
}

QVariantMap ViewModels::windowProperties() {
    return {{u"link"_s, QVariant::fromValue(&link)},
            {u"extensions"_s, QVariant::fromValue(&extensions)},
            {u"conversations"_s, QVariant::fromValue(&conversations)},
            {u"providers"_s, QVariant::fromValue(&providers)},
            {u"chat"_s, QVariant::fromValue(&chat)},
            {u"messageActions"_s, QVariant::fromValue(&messageActions)},
            {u"conversationActions"_s, QVariant::fromValue(&conversationActions)},
            {u"browser"_s, QVariant::fromValue(&browser)},
            {u"commands"_s, QVariant::fromValue(&commands)},
            {u"dialogs"_s, QVariant::fromValue(&dialogs)},
            {u"prompt"_s, QVariant::fromValue(&prompt)},
            {u"form"_s, QVariant::fromValue(&form)},
            {u"navigation"_s, QVariant::fromValue(&navigation)}};
}

} // namespace cere::ui
