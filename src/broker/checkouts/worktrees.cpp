#include "broker/checkouts/worktrees.h"

#include "base/paths.h"
#include "base/text.h"
#include "broker/checkouts/git.h"
#include "broker/conversations/conversations.h"
#include "broker/conversations/transcripts.h"
#include "broker/providers/agents/workfolder.h"
#include "broker/providers/providers.h"
#include "protocol/rpc/server.h"

#include <QCryptographicHash>

namespace cere {
namespace {

constexpr auto checkoutLimit = 5min;

/// Gives what the memo keeps.
Result<QJsonObject> makeWorktree(const protocol::Conversation& conversation) {
    const auto position = git::locate(conversation.project);
    if (!position)
        return fail(position.error().code, position.error().message + " A worktree needs one."_L1);
    if (position->head.isEmpty())
        return fail(ErrorCode::Conflict, u"The repository has no commit yet. A worktree starts from one."_s);
    const auto root = u"%1/worktrees/%2-%3"_s.arg(QFileInfo{paths::stateDirectory()}.canonicalFilePath(),
                                                  QFileInfo{position->root}.fileName(), conversation.id);
    const QString branch = "cere/"_L1 + conversation.id;
    const auto added =
        git::run(position->root, {u"worktree"_s, u"add"_s, u"-q"_s, u"-b"_s, branch, root, position->head},
                 {.limit = checkoutLimit});
    if (!added)
        return fail(added.error());
    const auto folder =
        QDir::cleanPath(root + u'/' + QDir{position->root}.relativeFilePath(conversation.project));
    QDir{}.mkpath(folder);
    return QJsonObject{
        {"repository", position->root}, {"root", root}, {"folder", folder}, {"branch", branch}};
}

Result<QStringList> lossesIn(const QJsonObject& worktree) {
    const auto root = worktree["root"_L1].toString();
    const auto branch = worktree["branch"_L1].toString();
    const bool exists = QFileInfo{root}.isDir();
    QStringList losses;
    const auto status = exists ? git::run(root, u"status --porcelain -z --untracked-files=all --no-renames "
                                                "--ignored=matching --ignore-submodules=none"_s.split(u' '))
                               : QByteArray{};
    if (!status)
        return fail(status.error());
    for (const auto& record : git::records(*status))
        losses.append((record.startsWith("!!") ? "Ignored by Git: "_L1 : "Uncommitted: "_L1) +
                      QString::fromUtf8(record.sliced(3)));

    QStringList tips{u"refs/heads/"_s + branch};
    if (exists)
        tips.append(u"HEAD"_s);
    const auto commits = git::run(exists ? root : worktree["repository"_L1].toString(),
                                  u"log -z --ignore-missing --no-show-signature"_s.split(u' ')
                                      << u"--format=%h %s"_s << tips << u"--not"_s << u"--exclude="_s + branch
                                      << u"--branches"_s << u"--remotes"_s << u"--tags"_s << u"--"_s);
    if (!commits && exists)
        return fail(commits.error().code, commits.error().message);
    for (const auto& commit : git::records(commits.value_or(QByteArray{})))
        losses.append("Unmerged commit: "_L1 + QString::fromUtf8(commit));
    for (auto& loss : losses)
        loss = text::revealHidden(loss);
    return losses;
}

Result<protocol::WorktreeRemoval> dropWorktree(const QJsonObject& worktree, const QString& confirmation) {
    const auto losses = lossesIn(worktree);
    if (!losses)
        return fail(losses.error());
    const auto digest = QCryptographicHash::hash(losses->join(u'\n').toUtf8(), QCryptographicHash::Sha1);
    protocol::WorktreeRemoval removal{.losses = *losses,
                                      .confirmation = QString::fromLatin1(digest.toHex().first(8))};
    if (!losses->isEmpty() && confirmation != removal.confirmation)
        return removal;
    const auto repository = worktree["repository"_L1].toString();
    const auto root = worktree["root"_L1].toString();
    const auto removed =
        git::run(repository, {u"worktree"_s, u"remove"_s, u"--force"_s, root}, {.limit = checkoutLimit});
    if (!removed && QFileInfo::exists(root))
        return fail(removed.error());
    // It may have been renamed, or be checked out elsewhere by now.
    std::ignore = git::run(repository, {u"branch"_s, u"-D"_s, worktree["branch"_L1].toString()});
    removal.removed = true;
    return removal;
}

} // namespace

Result<void> Worktrees::checkNone(const QString& conversation) const {
    const auto record = m_records.conversations.find(conversation);
    if (!record || !record->memo.contains(worktreeKey))
        return {};
    return fail(ErrorCode::Conflict, u"That conversation has a worktree. Remove it first, in Context or with "
                                     "`cere worktree %1 --remove`."_s.arg(record->summary.id));
}

Result<void> Worktrees::checkFresh(const QString& conversation) const {
    const auto record = m_records.conversations.find(conversation);
    const auto provider = record ? m_providers.find(record->summary.provider) : fail(record.error());
    if (!provider)
        return fail(provider.error());
    const auto& summary = record->summary;
    if ((*provider)->identity().kind != protocol::ProviderKind::Agent || summary.temporary)
        return fail(ErrorCode::InvalidParams,
                    u"A worktree is for an agent, in a conversation that is not temporary."_s);
    if (summary.state != protocol::State::Idle || !m_turns.checkIdle(summary.id))
        return fail(ErrorCode::Conflict, u"A worktree is chosen before a conversation's first message."_s);
    return checkNone(summary.id);
}

Task<Result<protocol::Worktree>> Worktrees::add(protocol::ConversationRef ref) {
    if (const auto fresh = checkFresh(ref.conversation); !fresh)
        co_return fail(fresh.error());
    const auto conversation = m_records.conversations.find(ref.conversation)->summary;
    const auto made = co_await offThread([conversation] { return makeWorktree(conversation); });
    if (!made)
        co_return fail(made.error());
    if (const auto fresh = checkFresh(conversation.id); !fresh) {
        QThreadPool::globalInstance()->start([made] { std::ignore = dropWorktree(*made, {}); });
        co_return fail(fresh.error());
    }
    m_records.conversations.update(
        conversation.id, [&](ConversationRecord& record) { record.memo.insert(worktreeKey, *made); });
    co_await m_records.autosave.saveNow();
    co_return worktreeIn({{worktreeKey, *made}});
}

Task<Result<protocol::WorktreeRemoval>> Worktrees::remove(protocol::RemoveWorktreeParams params) {
    const auto record = m_records.conversations.find(params.conversation);
    if (const auto idle = record ? m_turns.checkIdle(record->summary.id) : fail(record.error()); !idle)
        co_return fail(idle.error());
    if (!record->memo.contains(worktreeKey))
        co_return fail(ErrorCode::NotFound, u"That conversation has no worktree."_s);
    const auto id = record->summary.id;
    co_await m_turns.stop({.conversation = id}); // An idle agent still has the folder open.
    if (const auto idle = m_turns.checkIdle(id); !idle)
        co_return fail(idle.error());
    const auto removal = co_await offThread([worktree = record->memo[worktreeKey].toObject(), params] {
        return dropWorktree(worktree, params.confirmation.value_or(QString{}).trimmed());
    });
    if (!removal || !removal->removed || !m_records.conversations.find(id))
        co_return removal;
    m_records.conversations.update(id, [](ConversationRecord& changed) { changed.memo.remove(worktreeKey); });
    m_records.transcripts.add(m_records.transcripts.stamp(
        {.conversation = id,
         .role = protocol::Role::Notice,
         .text = u"The worktree was removed. Later turns work in %1."_s.arg(record->summary.project)}));
    co_await m_records.autosave.saveNow();
    co_return removal;
}

void Worktrees::serve(rpc::Server& server) {
    server.add(protocol::addWorktree, std::bind_front(&Worktrees::add, this));
    server.add(protocol::removeWorktree, std::bind_front(&Worktrees::remove, this));
    server.add(protocol::getWorktree, [this](const protocol::ConversationRef& ref) {
        const auto record = m_records.conversations.find(ref.conversation);
        return record ? Result<protocol::Worktree>{worktreeIn(record->memo)} : fail(record.error());
    });
}

} // namespace cere
