#include "broker/telemetry/ignorerules.h"

#include "broker/telemetry/files.h"

#include <clocale>
#include <ranges>

#include <fnmatch.h>

namespace cere::telemetry {
namespace {

bool matchesName(const QByteArray& pattern, const QByteArray& name) {
    // Git matches bytes, whatever the user's locale.
    static const locale_t bytewise = ::newlocale(LC_ALL_MASK, "C", nullptr);
    const locale_t usual = ::uselocale(bytewise);
    const bool matches = ::fnmatch(pattern.constData(), name.constData(), 0) == 0;
    ::uselocale(usual);
    return matches;
}

bool isAnyDepth(const QByteArray& part) {
    return part.size() >= 2 && part.count('*') == part.size();
}

/// Only the latest `**` ever needs to take more, which keeps the cost to parts times names.
bool matchesPath(const QByteArrayList& parts, const QByteArrayList& names) {
    qsizetype part = 0;
    qsizetype resumePart = -1;
    qsizetype resumeName = 0;
    for (qsizetype name = 0; name < names.size();) {
        if (part < parts.size() && isAnyDepth(parts[part])) {
            resumePart = ++part;
            resumeName = name;
        } else if (part < parts.size() && matchesName(parts[part], names[name])) {
            ++part;
            ++name;
        } else if (resumePart >= 0) {
            part = resumePart;
            name = ++resumeName;
        } else {
            return false;
        }
    }
    return part == parts.size();
}

QByteArray withoutTrailingSpaces(const QByteArray& line) {
    qsizetype end = 0;
    for (qsizetype at = 0; at < line.size(); ++at) {
        if (line[at] == '\\')
            end = ++at + 1;
        else if (line[at] != ' ')
            end = at + 1;
    }
    return line.left(end);
}

} // namespace

IgnoreRules::IgnoreRules(QByteArray folder, const QByteArray& text, Shared outer)
    : m_folder(std::move(folder)), m_outer(std::move(outer)) {
    for (const auto& line : text.mid(text.startsWith("\xEF\xBB\xBF") ? 3 : 0).split('\n')) {
        if (!line.startsWith('#'))
            add(withoutTrailingSpaces(line.endsWith('\r') ? line.chopped(1) : line));
    }
}

void IgnoreRules::add(QByteArray line) {
    Pattern pattern{.negated = line.startsWith('!'), .foldersOnly = line.endsWith('/')};
    line.remove(0, pattern.negated ? 1 : 0);
    line.chop(pattern.foldersOnly ? 1 : 0);
    pattern.anchored = line.contains('/');
    line.remove(0, line.startsWith('/') ? 1 : 0);
    if (line.isEmpty())
        return;
    pattern.parts = line.split('/');
    if (pattern.anchored && isAnyDepth(pattern.parts.last()))
        pattern.parts.append("*"); // "a/**" is what lies inside a, and not a itself.
    m_patterns.append(pattern);
}

bool IgnoreRules::ignores(const QByteArray& path, bool isFolder) const {
    const auto names = relativeTo(m_folder, path).split('/');
    for (const auto& pattern : m_patterns | std::views::reverse) {
        if (pattern.foldersOnly && !isFolder)
            continue;
        if (pattern.anchored ? matchesPath(pattern.parts, names)
                             : matchesName(pattern.parts.first(), names.last()))
            return !pattern.negated;
    }
    return m_outer && m_outer->ignores(path, isFolder);
}

} // namespace cere::telemetry
