#include "ui/workspace/viewmodels.h"

#include "ui/chat/failureoffer.h"

namespace cere::ui {

ViewModels::ViewModels() {
    FailureOffer::instance().attach(link, chat);
    QObject::connect(&chat, &ChatSession::engaged, &navigation,
                     [this] { navigation.setPage(Navigation::Page::Chat); });
    QObject::connect(&providers, &ProviderStore::setupRequested, &navigation,
                     [this] { navigation.setPage(Navigation::Page::Settings); });
    QObject::connect(&chat, &ChatSession::changed, &prompt, [this] { prompt.prefer(chat.conversationId()); });
}

QVariantMap ViewModels::windowProperties() {
    return {{u"link"_s, QVariant::fromValue(&link)},
            {u"conversations"_s, QVariant::fromValue(&conversations)},
            {u"providers"_s, QVariant::fromValue(&providers)},
            {u"chat"_s, QVariant::fromValue(&chat)},
            {u"prompt"_s, QVariant::fromValue(&prompt)},
            {u"form"_s, QVariant::fromValue(&form)},
            {u"navigation"_s, QVariant::fromValue(&navigation)}};
}

} // namespace cere::ui
