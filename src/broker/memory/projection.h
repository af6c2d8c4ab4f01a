#pragma once

#include "base/http/http.h"
#include "broker/memory/store/generations.h"
#include "broker/memory/worker.h"
#include "protocol/settingspec.h"

namespace cere::memory {

/// An outside server's wire format. Every request can be repeated.
struct Backend {
    QLatin1StringView name;
    const settings::Setting<QString>* address = nullptr;
    QList<http::Request> (*requestsFor)(const ProjectionStep& step) = nullptr;
    /// Whether the server has really done it, whatever the status says.
    Result<void> (*check)(const ProjectionStep& step, const http::Outcome<QJsonObject>& reply) = nullptr;
    /// Nothing if there is nothing to ask.
    std::optional<http::Request> (*search)(const QString& address, const ProjectionQuery& query,
                                           const Vector& meaning) = nullptr;
    Result<QStringList> (*idsIn)(const QJsonObject& reply) = nullptr;
};

Backend qdrant();
Backend neo4j();

/// Keeps a disposable copy of memory's pointers in an outside server.
class Projection : public Worker {
public:
    Projection(const Backend& backend, const Settings& settings, Vault& vault)
        : m_backend(backend), m_settings(settings), m_vault(vault) {}

    QString name() const { return m_backend.name; }
    /// Empty if it is off.
    QString address() const;
    bool isUpToDate() const { return m_isUpToDate; }
    /// Ids that may bear on the question. Nothing about them is to be trusted.
    Task<Result<QStringList>> suggest(Question question, std::stop_token stop);

protected:
    Task<Result<bool>> step() override;
    bool persists() const override { return true; }

private:
    Backend m_backend;
    const Settings& m_settings;
    Vault& m_vault;
    bool m_isUpToDate = false;
    bool m_isIdle = false; ///< It is off, and has left nothing behind.
    QDeadlineTimer m_searchesRest;
};

} // namespace cere::memory
