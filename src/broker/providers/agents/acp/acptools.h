#pragma once

#include "broker/providers/turnsink.h"

/// Turns ACP's tool calls and permission requests into what a person reads, and the answers back.
namespace cere::acp {

/// A block's text, or a few words about a block of another type.
QString contentText(const QJsonValue& block);

QString toolSummary(const QJsonObject& tool);
/// Its diffs and its output.
QString toolContent(const QJsonObject& tool, const QString& project);
protocol::State toolState(const QJsonObject& tool);

/// Nothing if the request does not say what it would do. Unless there is exactly one way to allow it once,
/// the user is asked to pick one of the agent's own `options`.
std::optional<ApprovalRequest> approvalFor(const QJsonObject& tool, const QJsonArray& options,
                                           const QString& project);
QJsonObject permissionResult(const QJsonArray& options, const Verdict& verdict);

} // namespace cere::acp
