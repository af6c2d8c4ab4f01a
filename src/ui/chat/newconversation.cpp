#include "ui/chat/newconversation.h"

#include "base/paths.h"
#include "base/text.h"
#include "protocol/connectionsettings.h"
#include "protocol/workspacesettings.h"

#include <QDirIterator>

namespace cere::ui {
namespace {

constexpr qsizetype suggestionLimit = 3;

QStringList foldersCompleting(const QString& typed) {
    constexpr int examinedLimit = 5000;
    const auto parent = typed.first(typed.lastIndexOf(u'/') + 1);
    const auto start = typed.sliced(parent.size());
    if (!paths::expandHome(parent).startsWith(u'/'))
        return {};
    QStringList found;
    QDirIterator folders{paths::expandHome(parent), QDir::Dirs | QDir::NoDotAndDotDot};
    for (int examined = 0; folders.hasNext() && examined < examinedLimit; ++examined) {
        folders.next();
        if (folders.fileName().startsWith(start, Qt::CaseInsensitive))
            found.append(parent + folders.fileName());
    }
    found.sort(Qt::CaseInsensitive);
    return found;
}

} // namespace

NewConversation::NewConversation(BrokerLink& link, const ProviderStore& providers,
                                 const ConversationStore& conversations, const SettingStore& settings)
    : m_link(link), m_providers(providers), m_conversations(conversations), m_settings(settings) {
    connect(&providers, &ProviderStore::changed, this, &NewConversation::changed);
    connect(&settings, &SettingStore::changed, this, &NewConversation::changed);
}

QString NewConversation::provider() const {
    if (!m_picked.provider.isEmpty())
        return m_picked.provider;
    const auto& all = m_providers.all();
    const auto preferred = m_settings.get(settings::defaultProvider);
    for (const auto& candidate : all) {
        if (candidate.id.compare(preferred, Qt::CaseInsensitive) == 0)
            return candidate.id;
    }
    const auto ready = std::ranges::find_if(all, [](const protocol::ProviderInfo& each) {
        return each.status.readiness == protocol::Readiness::Ready &&
               each.kind != protocol::ProviderKind::Api;
    });
    return ready == all.end() ? QString{} : ready->id;
}

void NewConversation::setProvider(const QString& provider) {
    if (provider != this->provider())
        m_picked.modelAndEffort.reset();
    m_picked.provider = provider;
    emit changed();
}

bool NewConversation::needsProject() const {
    return !provider().isEmpty() && m_providers.find(provider()).kind == protocol::ProviderKind::Agent;
}

void NewConversation::setProject(const QString& project) {
    m_project = project;
    emit changed();
}

QStringList NewConversation::suggestions() const {
    QStringList found;
    for (const auto& conversation : m_conversations.all()) {
        const auto project = paths::abbreviateHome(conversation.project);
        if (!project.isEmpty() && project.contains(m_project.trimmed(), Qt::CaseInsensitive))
            found.append(project);
    }
    found += foldersCompleting(m_project);
    found.removeDuplicates();
    found.removeAll(m_project);
    return found.mid(0, suggestionLimit);
}

void NewConversation::setTrusted(bool trusted) {
    m_trust = trusted ? trustSubject() : QStringList{};
    emit changed();
}

void NewConversation::setModel(const QString& model, const QString& effort) {
    m_picked.provider = provider();
    m_picked.modelAndEffort = {model, effort};
    emit changed();
}

void NewConversation::setTemporary(bool temporary) {
    m_picked.temporary = temporary;
    emit changed();
}

void NewConversation::setReadOnly(bool readOnly) {
    m_picked.readOnly = readOnly;
    emit changed();
}

void NewConversation::setTools(bool tools) {
    m_picked.tools = tools;
    emit changed();
}

void NewConversation::imitate(const protocol::Conversation& model) {
    m_picked = {.provider = model.provider,
                .modelAndEffort = std::pair{model.model, model.effort},
                .temporary = model.temporary,
                .tools = model.tools,
                .readOnly = model.readOnly};
    setProject(paths::abbreviateHome(model.project));
}

QJsonObject NewConversation::savedDefaults() const {
    return QJsonDocument::fromJson(m_settings.get(settings::newConversationDefaults).toUtf8()).object();
}

QString NewConversation::describeDefaults() const {
    const auto saved = savedDefaults();
    QStringList parts{m_providers.find(saved["provider"_L1].toString()).name, saved["model"_L1].toString(),
                      saved["effort"_L1].toString(),
                      saved["tools"_L1].toBool() ? tr("Desktop tools") : QString{},
                      saved["temporary"_L1].toBool() ? tr("Temporary") : QString{}};
    parts.removeAll(QString{});
    return parts.join(u" · "_s);
}

void NewConversation::forgetDefaults() {
    m_link.client().call(protocol::resetSetting,
                         {.key = QLatin1StringView{settings::newConversationDefaults.spec.key}});
}

protocol::Conversation NewConversation::preview() const {
    const auto saved = savedDefaults();
    const auto info = m_providers.find(provider());
    const auto [model, effort] = m_picked.modelAndEffort.value_or(
        saved["provider"_L1] == info.id
            ? std::pair{saved["model"_L1].toString(), saved["effort"_L1].toString()}
            : std::pair{QString{}, QString{}});
    return {.provider = info.id,
            .project = paths::expandHome(m_project.trimmed()),
            .model = model,
            .effort = effort,
            .temporary = m_picked.temporary.value_or(saved["temporary"_L1].toBool()),
            .readOnly = m_picked.readOnly && info.capabilities.readOnly,
            .tools = m_picked.tools.value_or(saved["tools"_L1].toBool()) &&
                     info.kind != protocol::ProviderKind::Agent};
}

QString NewConversation::obstacle() const {
    if (provider().isEmpty() || !preview().temporary || m_providers.find(provider()).capabilities.temporary)
        return {};
    return tr("%1 keeps its own history on the disk, so it cannot hold a temporary conversation.")
        .arg(providerName());
}

void NewConversation::conclude() {
    const auto chosen = preview();
    if (std::exchange(m_savesDefaults, false)) {
        const QJsonObject defaults{{"provider", chosen.provider},
                                   {"model", chosen.model},
                                   {"effort", chosen.effort},
                                   {"tools", chosen.tools},
                                   {"temporary", chosen.temporary}};
        const auto save = [this](const settings::Setting<QString>& setting, const QString& value) {
            m_link.client().call(protocol::setSetting,
                                 {.key = QLatin1StringView{setting.spec.key}, .value = value});
        };
        save(settings::newConversationDefaults, QString::fromUtf8(json::serialise(defaults)));
        save(settings::defaultProvider, chosen.provider);
    }
    // With no defaults of the user's, the last provider and model are the best guess.
    m_picked = savedDefaults().isEmpty()
                   ? Picks{.provider = m_picked.provider, .modelAndEffort = m_picked.modelAndEffort}
                   : Picks{};
    setTrusted(false);
}

Result<protocol::CreateParams> NewConversation::params() const {
    if (provider().isEmpty())
        return fail(ErrorCode::InvalidParams,
                    tr("Choose a provider above. One that is not ready says what it needs."));
    const auto info = m_providers.find(provider());
    const auto chosen = preview();
    if (!obstacle().isEmpty())
        return fail(ErrorCode::InvalidParams, obstacle());
    if (info.status.readiness == protocol::Readiness::NotSetUp)
        return fail(ErrorCode::Unavailable, info.status.problem);
    if (info.kind == protocol::ProviderKind::Api && chosen.model.isEmpty() &&
        info.status.defaultModel.isEmpty())
        return fail(ErrorCode::InvalidParams,
                    tr("Choose a model below. One that may cost money is never chosen for you."));
    if (needsProject() && text::isBlank(m_project))
        return fail(ErrorCode::InvalidParams,
                    tr("%1 works in a project. Give its folder.").arg(providerName()));
    if (needsProject() && !isTrusted())
        return fail(ErrorCode::NeedsTrust,
                    tr("Turn on “Trust this folder” to let %1 start there.").arg(providerName()));
    return protocol::CreateParams{.provider = protocol::Name{provider()},
                                  .model = protocol::Name{chosen.model},
                                  .effort = protocol::Name{chosen.effort},
                                  .project = m_project,
                                  .trust = isTrusted(),
                                  .readOnly = chosen.readOnly,
                                  .tools = chosen.tools,
                                  .temporary = chosen.temporary};
}

} // namespace cere::ui
