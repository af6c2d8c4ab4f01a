#include "broker/providers/agents/diff.h"

#include "base/result.h"

#include <QDir>

namespace cere {
namespace {

constexpr qsizetype contextLines = 3;

QList<QStringView> linesOf(const QString& text) {
    auto lines = QStringView{text}.split(u'\n');
    if (lines.last().isEmpty())
        lines.removeLast();
    return lines;
}

} // namespace

QString diffLines(const QString& before, const QString& after) {
    const auto old = linesOf(before);
    const auto now = linesOf(after);
    const auto shorter = std::min(old.size(), now.size());
    qsizetype head = 0;
    while (head < shorter && old[head] == now[head])
        ++head;
    qsizetype tail = 0;
    while (tail < shorter - head && old[old.size() - 1 - tail] == now[now.size() - 1 - tail])
        ++tail;

    QString diff;
    const auto add = [&diff](QChar mark, const QList<QStringView>& lines, qsizetype from, qsizetype to) {
        for (auto index = from; index < to; ++index)
            diff.append(mark).append(lines[index]).append(u'\n');
    };
    add(u' ', old, std::max(qsizetype{0}, head - contextLines), head);
    add(u'-', old, head, old.size() - tail);
    add(u'+', now, head, now.size() - tail);
    add(u' ', old, old.size() - tail, old.size() - tail + std::min(tail, contextLines));
    return diff;
}

QString diffHeading(const QString& path, const QString& note) {
    return note.isEmpty() ? u"=== %1\n"_s.arg(path) : u"=== %1 (%2)\n"_s.arg(path, note);
}

QString shortPath(const QString& path, const QString& project) {
    const auto clean = QDir::cleanPath(QDir{project}.absoluteFilePath(path));
    return clean.startsWith(project + u'/') ? clean.sliced(project.size() + 1) : clean;
}

} // namespace cere
