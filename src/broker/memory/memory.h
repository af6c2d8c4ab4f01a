#pragma once

#include "broker/memory/extractor.h"
#include "broker/memory/forgetter.h"
#include "broker/memory/purger.h"
#include "broker/memory/recaller.h"
#include "broker/memory/recorder.h"

namespace cere {

class ToolRegistry;
struct TurnRecords;
namespace rpc {
class Server;
}

/// Project memory as the rest of the broker sees it. It joins the parts, and does none of their work.
class Memory : public QObject {
    Q_OBJECT
public:
    /// The conversations that memory listens to, serves and scrubs.
    struct Chat {
        const TurnRecords& records;
        Turns& turns;
        Scrubber& scrubber;
        sql::Database& database;
    };

    Memory(const Settings& settings, const Chat& chat, Telemetry& telemetry, ToolRegistry& tools);

    void serve(rpc::Server& server);
    bool holdsLocalOnly(const QString& conversation) const { return m_recaller.holdsLocalOnly(conversation); }
    Task<bool> close() { return m_vault.close(); }

signals:
    void changed(const cere::rpc::Nothing&);

private:
    void applySettings();
    /// A kill may have come between deleting a conversation and erasing its passages.
    Task<> finishDeletions();
    void announceSoon();
    std::array<memory::Worker*, 4> followers() { return {&m_embedder, &m_extractor, &m_qdrant, &m_neo4j}; }
    Task<Result<protocol::MemoryStatus>> status(protocol::ProjectRef ref);
    QList<protocol::MemoryService> services(qint64 toEmbed, qint64 toExtract) const;
    Task<Result<void>> reindex();
    /// For a change that may make records local-only.
    Task<Result<void>> restrict(std::function<Result<void>(memory::Store&)> job);

    sql::Database& m_chatDatabase;
    memory::Vault m_vault;
    memory::Embedder m_embedder;
    memory::Extractor m_extractor;
    memory::Projection m_qdrant;
    memory::Projection m_neo4j;
    memory::Purger m_purger;
    memory::Forgetter m_forgetter;
    memory::Recaller m_recaller;
    memory::Recorder m_recorder;
    QTimer m_announcement;
};

} // namespace cere
