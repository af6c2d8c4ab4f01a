#include "broker/memory/memory.h"

#include "base/paths.h"
#include "broker/conversations/conversations.h"
#include "broker/conversations/turns.h"
#include "broker/memory/memorytools.h"
#include "broker/memory/store/proposals.h"
#include "broker/settings/settings.h"

namespace cere {

Memory::Memory(const Settings& settings, const Chat& chat, Telemetry& telemetry, ToolRegistry& tools)
    : m_chatDatabase(chat.database),
      m_vault(settings, paths::stateDirectory()),
      m_embedder(settings, m_vault),
      m_extractor(settings, m_vault),
      m_qdrant(memory::qdrant(), settings, m_vault),
      m_neo4j(memory::neo4j(), settings, m_vault),
      m_purger(m_vault, chat.scrubber, chat.database, chat.records.autosave),
      m_forgetter(settings, m_vault),
      m_recaller(settings, m_vault, {.embedder = m_embedder, .vectors = m_qdrant, .graph = m_neo4j},
                 chat.records.conversations, chat.turns),
      m_recorder(settings, m_vault, chat.records.conversations, chat.records.transcripts, telemetry) {
    chat.turns.addContextSource(m_recaller);
    memory::addMemoryTools(tools, m_vault, m_recaller, m_forgetter);
    connect(&chat.turns, &Turns::finished, this,
            [this](const protocol::Conversation& conversation, const protocol::Message& asked) {
                m_recaller.endTurn(conversation.id);
                m_recorder.record(conversation, asked);
            });
    connect(&settings, &Settings::changed, this, [this](const protocol::SettingInfo& setting) {
        if (setting.key.startsWith("memory."_L1) || setting.key == "ollama.url"_L1)
            applySettings();
    });
    connect(&chat.records.conversations, &Conversations::removed, this,
            [this](const protocol::ConversationRef& removed) {
                m_forgetter.dropConversations({removed.conversation});
            });
    connect(&m_forgetter, &memory::Forgetter::forgetting, this,
            [this](const QString& project) { m_recorder.skipRunningTurns(project); });
    connect(&m_forgetter, &memory::Forgetter::erased, &m_purger, &memory::Worker::wake);
    connect(&m_vault, &memory::Vault::purgeDue, &m_purger, &memory::Worker::wake);
    connect(&m_vault, &memory::Vault::changed, this, [this] {
        m_forgetter.expire(false);
        announceSoon();
    });
    for (auto* worker : followers()) {
        connect(&m_vault, &memory::Vault::changed, worker, &memory::Worker::nudge);
        connect(&m_forgetter, &memory::Forgetter::erased, worker, &memory::Worker::nudge);
        connect(worker, &memory::Worker::progressed, this, &Memory::announceSoon);
    }
    connect(&m_embedder, &memory::Worker::progressed, &m_qdrant, &memory::Worker::nudge);
    connect(&m_purger, &memory::Worker::progressed, this, &Memory::announceSoon);

    m_announcement.setSingleShot(true);
    m_announcement.callOnTimeout(this, [this] { emit changed({}); });
    if (m_vault.isEnabled() || m_vault.isPurgeDue())
        applySettings();
}

void Memory::applySettings() {
    if (m_vault.isEnabled() || m_vault.exists()) {
        m_vault.run<void>([chosen = !m_extractor.modelName().isEmpty()](memory::Store& store) {
            memory::followExtractor(store.db, chosen);
            return Result<void>{};
        });
    }
    m_forgetter.expire(true);
    if (m_vault.isEnabled())
        finishDeletions();
    for (auto* worker : followers())
        worker->wake();
    announceSoon();
}

Task<> Memory::finishDeletions() {
    const auto deleted = co_await m_chatDatabase.run([](sql::Connection& connection) {
        return memory::texts(connection, "SELECT id FROM deleted_conversations");
    });
    if (deleted && !deleted->isEmpty())
        m_forgetter.dropConversations(*deleted);
}

void Memory::announceSoon() {
    if (!m_announcement.isActive())
        m_announcement.start(150ms);
}

Task<Result<void>> Memory::reindex() {
    if (const auto enabled = m_vault.checkEnabled(); !enabled)
        co_return enabled;
    const auto cleared = co_await m_vault.run<void>([](memory::Store& store) {
        store.db.transact([&] {
            memory::dropVectors(store.db);
            memory::rebuildProjections(store.db);
        });
        store.library.clear();
        return Result<void>{};
    });
    applySettings();
    co_return cleared;
}

Task<Result<void>> Memory::restrict(std::function<Result<void>(memory::Store&)> job) {
    const auto newReaders =
        co_await m_vault.write<QStringList>([job](memory::Store& store) -> Result<QStringList> {
            const auto* readers =
                "SELECT conversation FROM episodes WHERE read_local AND conversation NOT NULL";
            const auto before = memory::texts(store.db, readers);
            store.library.clear();
            if (const auto done = job(store); !done)
                return fail(done.error());
            auto after = memory::texts(store.db, readers);
            after.removeIf([&](const QString& conversation) { return before.contains(conversation); });
            return after;
        });
    m_vault.invalidate();
    if (!newReaders)
        co_return fail(newReaders.error());
    // Their histories repeat what they read.
    for (const auto& conversation : *newReaders)
        m_recaller.noteLocalOnly(conversation);
    co_return {};
}

QList<protocol::MemoryService> Memory::services(qint64 toEmbed, qint64 toExtract) const {
    QList<protocol::MemoryService> all;
    const auto add = [&](const QString& name, const QString& problem, const QString& state,
                         qint64 pending = 0) {
        all.append({.name = name,
                    .state = problem.isEmpty() ? state : problem,
                    .failing = !problem.isEmpty(),
                    .pending = pending});
    };
    const auto addModel = [&](const QString& name, const auto& worker, qint64 pending,
                              const QString& remark) {
        const auto progress = pending > 0 ? u"%1 to go"_s.arg(pending) : u"up to date"_s;
        if (worker.modelName().isEmpty())
            add(name, {}, u"No model is chosen."_s);
        else
            add(name, worker.problem(), u"%1: %2.%3"_s.arg(worker.modelName(), progress, remark), pending);
    };
    if (!m_purger.problem().isEmpty())
        add(u"Purge"_s, m_purger.problem(), {});
    if (!m_vault.isEnabled())
        return all;
    add(u"Words"_s, m_recorder.problem(), u"Up to date."_s);
    addModel(u"Meaning"_s, m_embedder, toEmbed, {});
    addModel(u"Extraction"_s, m_extractor, toExtract,
             m_extractor.refused() > 0
                 ? u" Refused as malformed or misquoted: %1."_s.arg(m_extractor.refused())
                 : QString{});
    for (const auto* projection : {&m_qdrant, &m_neo4j}) {
        if (!projection->address().isEmpty()) {
            add(projection->name(), projection->problem(),
                projection->isUpToDate() ? u"Up to date."_s : u"Catching up."_s,
                projection->isUpToDate() ? 0 : 1);
        }
    }
    return all;
}

Task<Result<protocol::MemoryStatus>> Memory::status(protocol::ProjectRef ref) {
    if (!m_vault.isEnabled() && !m_vault.exists())
        co_return {};
    using Counted = std::tuple<protocol::MemoryStatus, qint64, qint64>;
    // Counting a backlog reads all of it, and without a working model that is the whole memory.
    const auto isAtWork = [](const auto& worker) {
        return !worker.modelName().isEmpty() && worker.problem().isEmpty();
    };
    const bool embeds = isAtWork(m_embedder);
    const bool extracts = isAtWork(m_extractor);
    const auto counted = co_await m_vault.run<Counted>([ref, embeds, extracts,
                                                        takesLocal =
                                                            m_embedder.takesLocal()](memory::Store& store) {
        auto& db = store.db;
        const auto scope = memory::findScope(db, ref.project);
        const auto notes = db.integer(
            "SELECT count(*) FROM observations INDEXED BY observations_noted WHERE scope = ? AND kind = 0",
            {scope});
        return Counted{
            {.revision = memory::latestRevision(db),
             .notes = notes,
             .passages = db.integer("SELECT count(*) FROM observations WHERE scope = ?", {scope}) - notes,
             .facts = db.integer("SELECT count(DISTINCT claim) FROM claims c JOIN assertions ON claim = c.id "
                                 "WHERE scope = ? AND known_to = ?",
                                 {scope, memory::evermore}),
             .erasures = memory::listErasures(db),
             .projects =
                 memory::texts(db, "SELECT project FROM scopes s WHERE EXISTS "
                                   "(SELECT 1 FROM observations WHERE scope = s.id) ORDER BY project")},
            embeds ? memory::countToEmbed(db, takesLocal) : 0,
            extracts ? memory::countToExtract(db) : 0};
    });
    if (!counted)
        co_return fail(counted.error());
    if (embeds != isAtWork(m_embedder) || extracts != isAtWork(m_extractor))
        co_return co_await this->status(ref);
    auto [status, toEmbed, toExtract] = *counted;
    status.enabled = m_vault.isEnabled();
    status.services = services(toEmbed, toExtract);
    for (auto* worker : followers()) {
        if (!worker->problem().isEmpty())
            worker->nudge();
    }
    co_return status;
}

} // namespace cere
