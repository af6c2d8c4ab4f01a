#pragma once

#include "broker/providers/provider.h"

/// Turns Claude Code's tool calls into what a person reads.
namespace cere::claude {

QString toolSummary(const QString& tool, const QJsonObject& input, const QString& project);
/// The text of a tool result's `content`, which is a string or a list of blocks.
QString resultText(const QJsonValue& content);
/// Claude Code sends no diff with an edit, so this makes one.
ApprovalRequest approvalFor(const QString& tool, const QJsonObject& input, const QString& project);

} // namespace cere::claude
