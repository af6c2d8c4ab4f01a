#pragma once

#include "protocol/approvals.h"
#include "protocol/conversations.h"
#include "protocol/providers.h"
#include "protocol/settings.h"

namespace cere::protocol {

/// Something that is wrong now, with no request to report it to.
struct Problem {
    QString id;
    QString message;
};
BOOST_DESCRIBE_STRUCT(Problem, (), (id, message))

struct BrokerStatus {
    qint64 pid = 0;
    QString version;
    QString stateDirectory;
    qint64 conversations = 0;
    qint64 working = 0;
    qint64 waiting = 0;
    QList<Problem> problems;
};
BOOST_DESCRIBE_STRUCT(BrokerStatus, (),
                      (pid, version, stateDirectory, conversations, working, waiting, problems))

struct SubscribeParams {
    std::optional<QString> conversation; ///< Leaves out events about the others.
};
BOOST_DESCRIBE_STRUCT(SubscribeParams, (), (conversation))

struct Snapshot {
    ConversationPage conversations;
    QList<Approval> approvals;
    QList<ProviderInfo> providers;
    QList<SettingInfo> settings;
    QList<Problem> problems;
};
BOOST_DESCRIBE_STRUCT(Snapshot, (), (conversations, approvals, providers, settings, problems))

inline constexpr rpc::Method<SubscribeParams, Snapshot> subscribe{
    "events.subscribe", "Gives the present state. Every later change follows as an event."};
inline constexpr rpc::Method<rpc::Nothing, BrokerStatus> brokerStatus{"broker.status",
                                                                      "Says what the broker is doing."};
inline constexpr rpc::Method<rpc::Nothing, StopReply> quitBroker{
    "broker.quit", "Ends all work within ten seconds, answers, and exits."};
inline constexpr rpc::Method<rpc::Nothing, QJsonValue> protocolSchema{"protocol.schema",
                                                                      "Describes every method and event."};

inline constexpr rpc::Event<QList<Problem>> problemsChanged{"broker.problems",
                                                            "A problem arose or went away."};
inline constexpr rpc::Event<rpc::Nothing> brokerStopping{
    "broker.stopping", "The user asked the broker to quit. A client should not start it again by itself."};

} // namespace cere::protocol
