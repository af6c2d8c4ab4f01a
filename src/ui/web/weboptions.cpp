#include "ui/web/weboptions.h"

#include "protocol/websettings.h"
#include "ui/chat/chatsession.h"

namespace cere::ui {
namespace {

constexpr QLatin1StringView engineKey{settings::webEngine.spec.key};

} // namespace

WebOptions::WebOptions(BrokerLink& link, const SettingStore& settings, ChatSession& chat, QObject* parent)
    : QObject(parent), m_link(link), m_settings(settings), m_chat(chat) {
    connect(&settings, &SettingStore::changed, this, &WebOptions::refresh);
    connect(&chat, &ChatSession::changed, this, &WebOptions::refresh);
}

/// A choice that can no longer be seen must not stay in force.
void WebOptions::refresh() {
    if (!isOffered())
        m_chat.setSearchesWeb(false);
    emit changed();
}

QString WebOptions::engine() const {
    return m_settings.get(settings::webEngine);
}

QString WebOptions::engineName() const {
    const auto chosen = settings::webEngineNamed(engine()).value_or(settings::WebEngine::Automatic);
    return settings::webEngineNames.at(std::to_underlying(chosen));
}

QVariantList WebOptions::engines() const {
    QVariantList options;
    for (const QString name : settings::webEngineNames)
        options.append(pickerOption(name.toLower(), name));
    return options;
}

QString WebOptions::engineHelp() const {
    return QString::fromUtf8(settings::webEngine.spec.help);
}

QString WebOptions::problem() const {
    const bool lacksAddress = settings::webEngineNamed(engine()) == settings::WebEngine::Searxng &&
                              m_settings.get(settings::webSearxngUrl).isEmpty();
    return lacksAddress && m_refusal.isEmpty() ? tr("Give your SearXNG address below.") : m_refusal;
}

bool WebOptions::isOffered() const {
    return m_settings.get(settings::webEnabled) && m_chat.offersTools();
}

bool WebOptions::isSearching() const {
    return m_chat.searchesWeb();
}

void WebOptions::chooseEngine(const QString& engine) {
    m_link.client().call(protocol::setSetting, {.key = engineKey, .value = engine}, this,
                         [this](const Result<protocol::SettingInfo>& saved) {
                             m_refusal = saved ? QString{} : saved.error().message;
                             emit changed();
                         });
}

void WebOptions::toggleSearching() {
    m_chat.setSearchesWeb(!isSearching());
}

void mountWeb(Extensions& extensions, BrokerLink& link, const SettingStore& settings, ChatSession& chat) {
    const auto options = [&](QObject* owner) { return new WebOptions{link, settings, chat, owner}; };
    const auto& spec = settings::webEngine.spec;
    extensions.addSettingsCard({.category = QString::fromUtf8(spec.category),
                                .section = QString::fromUtf8(spec.section),
                                .label = QString::fromUtf8(spec.label),
                                .keywords = u"DuckDuckGo Brave Mojeek SearXNG"_s,
                                .replaces = {engineKey},
                                .part = {u"Cere/Web/EngineChoice"_s, options}});
    extensions.addComposerButton({u"Cere/Web/SearchWebButton"_s, options});
}

} // namespace cere::ui
