#pragma once

#include "base/result.h"

#include <QJsonValue>

/// Standard output is for results and standard error for everything else. A terminal gets no control
/// characters from a model or a title; a pipe gets the text exactly.
namespace cere::console {

void print(const QString& text);
void printLine(const QString& text = {});
void printJson(const QJsonValue& value);
/// Columns padded to the widest cell.
void printTable(const QList<QStringList>& rows);
void remark(const QString& line);
/// Asks on standard error, and leaves the cursor on that line.
void prompt(const QString& question);

/// Whether a person is at standard input and standard error.
bool isInteractive();
/// A line from the terminal, as a yes or a no. Anything unclear is a no.
bool readYes();
/// Drops what was typed before a question appeared, so that it cannot be the answer.
void discardTypeahead();
/// Piped or redirected input. Empty at a terminal.
Result<QString> readPipedText(qsizetype byteLimit);

} // namespace cere::console
