#pragma once

#include "broker/memory/store/erasures.h"
#include "broker/memory/vault.h"

namespace cere::memory {

/// Decides what goes, and suppresses it. The purge follows by itself.
class Forgetter : public QObject {
    Q_OBJECT
public:
    Forgetter(const Settings& settings, Vault& vault) : m_settings(settings), m_vault(vault) {}

    Task<Result<protocol::ForgetPreview>> preview(protocol::MemoryTargets targets);
    Task<Result<protocol::Erasure>> forget(protocol::MemoryTargets targets);
    /// Erases passages that are past their time, once a day unless `anew`.
    void expire(bool anew);
    /// Deleting a conversation promises that no file keeps its text.
    void dropConversations(const QStringList& ids);

signals:
    void forgetting(const QString& project);
    void erased();

private:
    Task<> retire(std::function<Records(Connection&)> choose);

    const Settings& m_settings;
    Vault& m_vault;
    QDate m_lastExpiry;
};

} // namespace cere::memory
