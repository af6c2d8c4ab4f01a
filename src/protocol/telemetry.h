#pragma once

#include "protocol/rpc/declarations.h"

namespace cere::protocol {

/// Counts and states only: nothing that was observed.
struct TelemetryStatus {
    bool enabled = false;
    bool paused = false;
    bool listening = false;
    qint64 received = 0; ///< Shell events that were taken in.
    qint64 dropped = 0;  ///< Shell events that were malformed, oversized or out of order.
    qint64 shells = 0;
    qint64 watches = 0;
    bool degraded = false;
    QStringList problems; ///< Why it is degraded, with the way out.
    qint64 failure = 0;   ///< Tells one failed command from the next. 0 if there is none to ask about.
};
BOOST_DESCRIBE_STRUCT(TelemetryStatus, (),
                      (enabled, paused, listening, received, dropped, shells, watches, degraded, problems,
                       failure))

struct TelemetryScope {
    std::optional<QString> folder; ///< By default, the project with the newest activity.
};
BOOST_DESCRIBE_STRUCT(TelemetryScope, (), (folder))

struct TelemetryReport {
    QString text; ///< Empty if a model would get nothing.
};
BOOST_DESCRIBE_STRUCT(TelemetryReport, (), (text))

struct ShellFailure {
    QString summary;  ///< One line.
    QString question; ///< The redacted command, status and error output, as a message to edit.
};
BOOST_DESCRIBE_STRUCT(ShellFailure, (), (summary, question))

inline constexpr rpc::Method<rpc::Nothing, TelemetryStatus> telemetryStatus{
    "telemetry.status", "Gives workspace telemetry's state and counters."};
inline constexpr rpc::Method<TelemetryScope, TelemetryReport> telemetryReport{
    "telemetry.report", "Gives the block that a model would get in a folder."};
inline constexpr rpc::Method<rpc::Nothing, TelemetryStatus> clearTelemetry{
    "telemetry.clear", "Discards everything that telemetry has observed."};
inline constexpr rpc::Method<TelemetryScope, ShellFailure> lastFailure{
    "telemetry.failure", "Describes a shell's last command, if it failed."};
inline constexpr rpc::Method<TelemetryScope, ShellFailure> draftFailure{
    "telemetry.draftFailure", "Adds a question about that failure to the draft of a new conversation."};

inline constexpr rpc::Event<TelemetryStatus> telemetryChanged{
    "telemetry.changed", "Telemetry observed something, or its state changed. At most four a second."};
inline constexpr rpc::Event<rpc::Nothing> failureDrafted{
    "telemetry.failureDrafted", "A question about a failure was added to the draft of a new conversation."};

} // namespace cere::protocol
