#include "broker/checkouts/checkpoints.h"

#include "base/paths.h"
#include "broker/checkouts/recording.h"
#include "broker/checkouts/shelf.h"
#include "broker/conversations/conversations.h"
#include "broker/conversations/transcripts.h"
#include "broker/providers/agents/agentprovider.h"
#include "broker/providers/agents/workfolder.h"
#include "broker/providers/providers.h"
#include "broker/settings/settings.h"
#include "protocol/attentionsettings.h"
#include "protocol/rpc/server.h"

namespace cere {
namespace {

bool overlap(const QString& one, const QString& other) {
    return one == other || one.startsWith(other + u'/') || other.startsWith(one + u'/');
}

} // namespace

Checkpoints::Checkpoints(const Settings& settings, const TurnRecords& records, Turns& turns,
                         Providers& providers)
    : m_settings(settings),
      m_conversations(records.conversations),
      m_transcripts(records.transcripts),
      m_store(paths::stateDirectory() + "/checkpoints"_L1) {
    m_worker.setMaxThreadCount(1);
    m_worker.setExpiryTimeout(0);
    const auto watch = [this, &providers](const protocol::ProviderInfo& info) {
        if (auto* agent = dynamic_cast<AgentProvider*>(providers.find(info.id).value_or(nullptr)))
            agent->setWatcher(*this);
    };
    std::ranges::for_each(providers.list(), watch);
    connect(&providers, &Providers::changed, this, watch);
    connect(&turns, &Turns::finished, this,
            [this](const protocol::Conversation& ended) { afterTurn(ended.id); });
    // Delete promises that its text is gone when it returns. The second pass is for a job that was under way.
    connect(&m_conversations, &Conversations::removed, this, [this](const protocol::ConversationRef& ref) {
        const auto remove = [shelf = shelfOf(ref.conversation)] { QDir{shelf}.removeRecursively(); };
        remove();
        if (m_worker.activeThreadCount() > 0)
            m_worker.start(remove);
    });
    for (const auto& name : QDir{m_store}.entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        if (!m_conversations.find(name))
            QDir{shelfOf(name)}.removeRecursively();
    }
}

void Checkpoints::noteWork(const QString& worker, const QString& folder) {
    m_work.remove(worker);
    if (folder.isEmpty())
        return;
    Work begun{.folder = folder};
    for (auto& other : m_work) {
        if (overlap(other.folder, folder))
            other.shared = begun.shared = true;
    }
    m_work.insert(worker, begun);
}

Task<bool> Checkpoints::beforeTurn(protocol::Conversation conversation) {
    if (conversation.readOnly)
        co_return false;
    noteWork(conversation.id, conversation.project);
    if (conversation.temporary || m_settings.get(settings::checkpointMegabytes) == 0)
        co_return false;
    const auto recording =
        std::make_shared<checkouts::Recording>(shelfOf(conversation.id), conversation.project);
    m_work[conversation.id].recording = recording;
    const auto job = [recording] {
        recording->begin();
        return true;
    };
    co_return co_await offThread(job, m_worker);
}

Task<bool> Checkpoints::afterTurn(QString conversation) {
    const auto work = m_work.take(conversation);
    if (!work.recording)
        co_return false;
    const auto job = [work] {
        work.recording->end(work.shared);
        return true;
    };
    const auto ended = offThread(job, m_worker);
    prune(conversation);
    co_return co_await ended;
}

void Checkpoints::prune(const QString& spared) {
    m_worker.start([store = m_store, bytes = m_settings.get(settings::checkpointMegabytes) << 20,
                    kept = m_work.keys() << spared] { checkouts::prune(store, bytes, kept); });
}

bool Checkpoints::isBusy(const ConversationRecord& record) const {
    const auto folder = workFolder(record.summary, record.memo);
    return std::ranges::any_of(m_work, [&](const Work& work) { return overlap(work.folder, folder); });
}

Task<Result<protocol::Changes>> Checkpoints::review(protocol::StepParams params) {
    const auto record = m_conversations.find(params.conversation);
    if (!record)
        co_return fail(record.error());
    const auto id = record->summary.id;
    auto changes =
        co_await offThread([shelf = shelfOf(id), params,
                            busy = isBusy(*record)] { return checkouts::review(shelf, params.step, busy); },
                           m_worker);
    if (changes && m_work.contains(id) && changes->files.isEmpty())
        changes->problem = u"The turn is still running."_s;
    co_return changes;
}

Task<Result<QString>> Checkpoints::diff(protocol::DiffParams params) {
    const auto record = m_conversations.find(params.conversation);
    if (!record)
        co_return fail(record.error());
    const checkouts::Step step{shelfOf(record->summary.id), params.step};
    co_return co_await offThread([step, params] { return step.diff(params.path); }, m_worker);
}

Task<Result<protocol::Changes>> Checkpoints::undo(protocol::UndoParams params) {
    const auto record = m_conversations.find(params.conversation);
    if (!record)
        co_return fail(record.error());
    const auto undone = offThread([shelf = shelfOf(record->summary.id), params,
                                   busy = isBusy(*record)] { return checkouts::undo(shelf, params, busy); },
                                  m_worker);
    prune(record->summary.id);
    const auto changes = co_await undone;
    if (changes && m_conversations.find(record->summary.id))
        m_transcripts.add(m_transcripts.stamp(
            {.conversation = record->summary.id,
             .role = protocol::Role::Notice,
             .text = u"You put changed files back. The agent does not know unless you tell it."_s}));
    co_return changes;
}

void Checkpoints::serve(rpc::Server& server) {
    server.add(protocol::getChanges, std::bind_front(&Checkpoints::review, this));
    server.add(protocol::getDiff, std::bind_front(&Checkpoints::diff, this));
    server.add(protocol::undoChanges, std::bind_front(&Checkpoints::undo, this));
}

} // namespace cere
