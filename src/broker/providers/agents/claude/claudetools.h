#pragma once

#include "broker/providers/provider.h"

/// Turns Claude Code's tool calls into what a person reads.
namespace cere::claude {

QString toolSummary(const QString& tool, const QJsonObject& input, const QString& project);
/// The text of a tool result's `content`, which is a string or a list of blocks.
QString resultText(const QJsonValue& content);
/// Claude Code sends no diff with an edit, so this makes one.
ApprovalRequest approvalFor(const QString& tool, const QJsonObject& input, const QString& project);
/// The answer to a request for `input`, which was `shown` to the user.
QJsonObject permissionResult(QJsonObject input, const ApprovalRequest& shown, const Verdict& verdict);
/// Whether the tool gets its line in Activity some other way: as a question, or as one of Cere's own.
bool showsItself(const QString& tool);

} // namespace cere::claude
