#pragma once

#include "broker/providers/provider.h"

/// Turns Codex's items and requests into what a person reads.
namespace cere::codex {

/// One line about a tool item. Empty if the item is not a tool's.
QString toolSummary(const QJsonObject& item, const QString& project);
QString toolOutput(const QJsonObject& item, const QString& project);
protocol::State toolState(const QJsonObject& item);

/// Nothing if the request does not say what it would run.
std::optional<ApprovalRequest> commandApproval(const QJsonObject& params, const QJsonObject& item,
                                               const QString& project);
/// The request has no diff; that is in the `item` that it names. Nothing if the changes are unknown.
std::optional<ApprovalRequest> fileApproval(const QJsonObject& params, const QJsonObject& item,
                                            const QString& project);

} // namespace cere::codex
