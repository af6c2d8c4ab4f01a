#pragma once

#include "base/result.h"

#include <QList>

#include <functional>
#include <ranges>
#include <span>

#include <gumbo.h>

namespace cere::page {

/// A view of one of the parser's nodes. A null one has no text, attributes or children.
class Node {
public:
    using Test = std::function<bool(const Node&)>;

    Node() = default;
    explicit Node(const GumboNode* node) : m_node(node) {}

    explicit operator bool() const { return m_node != nullptr; }
    bool isElement() const { return m_node != nullptr && m_node->type == GUMBO_NODE_ELEMENT; }
    GumboTag tag() const { return isElement() ? m_node->v.element.tag : GUMBO_TAG_LAST; }
    bool isAny(std::initializer_list<GumboTag> tags) const { return std::ranges::count(tags, tag()) > 0; }
    bool has(const char* attribute) const;
    QString operator[](const char* attribute) const;
    bool hasClass(QLatin1StringView name) const;

    auto children() const {
        const auto list = isElement() ? m_node->v.element.children : kGumboEmptyVector;
        return std::span{list.data, list.length} | std::views::transform([](const void* child) {
                   return Node{static_cast<const GumboNode*>(child)};
               });
    }
    /// The outermost descendants that pass, in the page's order.
    QList<Node> all(const Test& passes) const;
    Node first(const Test& passes) const;

    /// Of a text node.
    QString ownText() const;
    /// All that is in it, on one line.
    QString line() const;

private:
    void collect(const Test& passes, QList<Node>& found) const;

    const GumboNode* m_node = nullptr;
};

Node::Test byTag(GumboTag tag);
Node::Test byClass(QLatin1StringView name);

} // namespace cere::page
