#include "ui/chat/newconversation.h"

#include "base/paths.h"
#include "base/text.h"
#include "protocol/connectionsettings.h"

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

NewConversation::NewConversation(const ProviderStore& providers, const ConversationStore& conversations,
                                 const SettingStore& settings)
    : m_providers(providers), m_conversations(conversations), m_settings(settings) {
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
    if (provider != m_picked.provider)
        m_picked = {.provider = provider};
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
    m_picked = {.provider = provider(), .model = model, .effort = effort};
    emit changed();
}

protocol::Conversation NewConversation::preview() const {
    return {.provider = provider(), .model = m_picked.model, .effort = m_picked.effort};
}

Result<protocol::CreateParams> NewConversation::params() const {
    if (provider().isEmpty())
        return fail(ErrorCode::InvalidParams,
                    tr("Choose a provider above. One that is not ready says what it needs."));
    const auto info = m_providers.find(provider());
    if (info.status.readiness == protocol::Readiness::NotSetUp)
        return fail(ErrorCode::Unavailable, info.status.problem);
    if (info.kind == protocol::ProviderKind::Api && m_picked.model.isEmpty() &&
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
                                  .model = protocol::Name{m_picked.model},
                                  .effort = protocol::Name{m_picked.effort},
                                  .project = needsProject() ? m_project : QString{},
                                  .trust = isTrusted()};
}

} // namespace cere::ui
