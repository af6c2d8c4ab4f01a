#pragma once

#include "broker/storage/autosave.h"
#include "protocol/broker.h"

namespace cere {

/// Ends the broker in order, within ten seconds, and remembers a stop that it could not confirm.
class Shutdown : public QObject {
    Q_OBJECT
public:
    Shutdown(sql::Database& database, Autosave& autosave, Problems& problems);

    /// `stop` ends one feature's work and gives whether that is confirmed. They all run at once.
    void add(std::function<Task<bool>()> stop) { m_stops.append(std::move(stop)); }
    /// The same, for work that must end before the rest is stopped.
    void setFirst(std::function<Task<bool>()> finish) { m_first = std::move(finish); }

    Task<Result<protocol::StopReply>> run();

signals:
    void began(const cere::rpc::Nothing& nothing);

private:
    Autosave& m_autosave;
    std::function<Task<bool>()> m_first;
    QList<std::function<Task<bool>()>> m_stops;
    bool m_running = false;
};

} // namespace cere
