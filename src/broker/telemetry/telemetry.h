#pragma once

#include "broker/providers/contextsource.h"
#include "protocol/telemetry.h"

#include <QThread>

namespace cere {

class Drafts;
class Settings;
class Turns;
namespace rpc {
class Server;
}
namespace telemetry {
class Collector;
}

/// Workspace telemetry as the rest of the broker sees it. The collector's thread exists only while it is on.
class Telemetry : public QObject, public ContextSource {
    Q_OBJECT
public:
    Telemetry(const Settings& settings, Drafts& drafts, Turns& turns);
    ~Telemetry() override;
    Q_DISABLE_COPY_MOVE(Telemetry)

    Traits traits() const override { return {.renews = true, .desktopOnly = true}; }
    Task<Context> contextFor(ContextRequest request) override;

    Task<Result<protocol::TelemetryStatus>> status();
    Task<Result<protocol::TelemetryStatus>> clear();
    Task<Result<protocol::TelemetryReport>> report(protocol::TelemetryScope scope);
    Task<Result<protocol::ShellFailure>> failure(protocol::TelemetryScope scope);
    Task<Result<protocol::ShellFailure>> draftFailure(protocol::TelemetryScope scope);
    /// Where the shell that was last used in `project` is, if one is.
    Task<QByteArray> shellFolder(QString project);
    /// Where the shell that was last used at all is, if one is known. Empty if that is outside every
    /// workspace.
    Promise<Result<std::optional<QByteArray>>> latestFolder();

signals:
    void changed(const cere::protocol::TelemetryStatus& status);
    void failureDrafted(const cere::rpc::Nothing&);

private:
    using Job = std::function<void(telemetry::Collector&)>;

    void applySettings();
    void startThread();
    /// Withdraws every report that has been given out.
    void fence();
    /// Jobs run in the order given, so none can see what an earlier Clear has discarded.
    void post(Job job);
    /// Gives an empty `T` while telemetry is off.
    template <class T>
    Promise<Result<T>> query(std::function<T(telemetry::Collector&)> question);

    const Settings& m_settings;
    Drafts& m_drafts;
    std::unique_ptr<QThread> m_thread;
    QObject* m_mailbox = nullptr; ///< Lives on the thread, and owns the collector. Null while off.
    std::stop_source m_reports;
};

void serve(rpc::Server& server, Telemetry& telemetry);

} // namespace cere
