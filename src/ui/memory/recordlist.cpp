#include "ui/memory/recordlist.h"

#include "base/text.h"

namespace cere::ui {
namespace {

constexpr qint64 recordsPerPage = 25;
constexpr qint64 mostListedRecords = 500;

} // namespace

RecordList::RecordList(MemoryLink& link) : m_link(link), m_limit(recordsPerPage) {
    m_typing.setSingleShot(true);
    m_typing.callOnTimeout(this, &RecordList::refresh);
    connect(this, &RecordList::filterChanged, this, [this] {
        m_limit = recordsPerPage;
        m_typing.start(m_search.isEmpty() ? 0ms : 200ms);
    });
}

void RecordList::refresh() {
    const auto request = ++m_request;
    const auto kind = json::enumNamed<protocol::MemoryKind>(m_kind);
    if (text::isBlank(m_search)) {
        m_link.call(protocol::listMemory, {.project = m_link.project(), .kind = kind, .limit = {{m_limit}}},
                    [this, request](const protocol::MemoryPage& page) {
                        if (request != m_request)
                            return;
                        m_more = page.more && m_limit < mostListedRecords;
                        m_coverage.clear();
                        show(page.items);
                    });
        return;
    }
    m_link.call(protocol::recallMemory,
                {.project = m_link.project(), .text = {m_search}, .limit = {{kind ? 200 : recordsPerPage}}},
                [this, request, kind](protocol::Recollection recalled) {
                    if (request != m_request)
                        return;
                    recalled.items.removeIf(
                        [&](const protocol::MemoryItem& item) { return kind && item.kind != kind; });
                    m_more = false;
                    m_coverage = recalled.degraded ? recalled.unavailable.join(u'\n') : QString{};
                    show(recalled.items.mid(0, recordsPerPage));
                });
}

void RecordList::show(const QList<protocol::MemoryItem>& items) {
    QList<RowModel::Row> rows;
    for (const auto& item : items)
        rows.append({item.id, recordCard(item)});
    m_rows.assign(rows);
    m_loaded = true;
    emit changed();
}

void RecordList::showMore() {
    m_limit += recordsPerPage;
    refresh();
}

void RecordList::addNote(const QString& text, bool localOnly) {
    if (!text::isBlank(text)) {
        m_link.act(protocol::addNote, {.project = m_link.project(), .text = {text}, .localOnly = localOnly},
                   [this] { emit noteSaved(); });
    }
}

} // namespace cere::ui
