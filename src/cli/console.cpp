#include "cli/console.h"

#include "base/json.h"
#include "base/text.h"

#include <QFile>
#include <QStringDecoder>

#include <cstdio>

#include <poll.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

namespace cere::console {
namespace {

void writeBytes(std::FILE* stream, const QByteArray& bytes) {
    std::fwrite(bytes.constData(), 1, bytes.size(), stream);
    std::fflush(stream);
    if (std::ferror(stream) == 0 || stream != stdout)
        return;
    // Qt ignores SIGPIPE, so `cere watch | head` would otherwise run for ever.
    if (errno != EPIPE)
        std::perror("cere: Could not write the output");
    std::_Exit(1);
}

void writeText(std::FILE* stream, const QString& text) {
    writeBytes(stream, (::isatty(::fileno(stream)) != 0 ? text::withoutControls(text) : text).toUtf8());
}

/// A socket is what a parent program leaves open by accident; a shell makes a pipe or opens a file.
bool hasPipedInput() {
    struct stat input = {};
    if (::fstat(STDIN_FILENO, &input) != 0)
        return false;
    pollfd ready{.fd = STDIN_FILENO, .events = POLLIN};
    return S_ISFIFO(input.st_mode) || S_ISREG(input.st_mode) ||
           (S_ISSOCK(input.st_mode) && ::poll(&ready, 1, 200) > 0);
}

} // namespace

void print(const QString& text) {
    writeText(stdout, text);
}

void printLine(const QString& text) {
    print(text + u'\n');
}

void printJson(const QJsonValue& value) {
    writeBytes(stdout, json::serialise(value) + '\n');
}

void printTable(const QList<QStringList>& rows) {
    QList<qsizetype> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (qsizetype column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], row[column].size());
    }
    QString table;
    for (const auto& row : rows) {
        QString line;
        for (qsizetype column = 0; column < row.size(); ++column)
            line += row[column].leftJustified(widths[column] + 2);
        while (line.endsWith(u' '))
            line.chop(1);
        table += line + u'\n';
    }
    print(table);
}

void remark(const QString& line) {
    writeText(stderr, line + u'\n');
}

void prompt(const QString& question) {
    writeText(stderr, question + " [y/N] "_L1);
}

bool isInteractive() {
    return ::isatty(STDIN_FILENO) != 0 && ::isatty(STDERR_FILENO) != 0 &&
           ::tcgetpgrp(STDIN_FILENO) == ::getpgrp();
}

bool readYes() {
    QByteArray line{256, Qt::Uninitialized};
    line.truncate(std::max(ssize_t{0}, ::read(STDIN_FILENO, line.data(), line.size())));
    line = line.trimmed().toLower();
    return line == "y" || line == "yes";
}

void discardTypeahead() {
    ::tcflush(STDIN_FILENO, TCIFLUSH);
}

Result<QString> readPipedText(qsizetype byteLimit) {
    QFile input;
    if (!hasPipedInput() || !input.open(STDIN_FILENO, QIODevice::ReadOnly))
        return QString{};
    QByteArray bytes;
    for (auto chunk = input.read(byteLimit); !chunk.isEmpty() && bytes.size() <= byteLimit;
         chunk = input.read(byteLimit))
        bytes += chunk;
    if (bytes.size() > byteLimit)
        return fail(ErrorCode::InvalidParams,
                    u"The piped input is over the limit of %L1 bytes. Send a part of it."_s.arg(byteLimit));
    QStringDecoder decode{QStringDecoder::encodingForData(bytes).value_or(QStringDecoder::Utf8),
                          QStringDecoder::Flag::Stateless};
    const QString text = decode(bytes);
    if (decode.hasError() || text.contains(QChar::Null))
        return fail(ErrorCode::InvalidParams,
                    u"The piped input is not UTF-8 text. Convert it first, for example with iconv."_s);
    return text;
}

} // namespace cere::console
