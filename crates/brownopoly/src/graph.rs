//! A directed graph in compressed rows, and its strongly connected parts.

use std::ops::Range;

/// Nodes are numbered from 0 in the order in which their rows were ended.
#[derive(Clone, Debug)]
pub(crate) struct Graph {
    starts: Vec<u32>,
    targets: Vec<u32>,
}

impl Graph {
    pub(crate) fn new() -> Self {
        Self::with_capacity(0)
    }

    pub(crate) fn with_capacity(edges: usize) -> Self {
        Self { starts: vec![0], targets: Vec::with_capacity(edges) }
    }

    /// Adds an edge from the node whose row is open.
    #[inline]
    pub(crate) fn push(&mut self, target: u32) {
        self.targets.push(target);
    }

    pub(crate) fn end_row(&mut self) {
        self.starts.push(self.targets.len() as u32);
    }

    /// Adds a node with edges to these targets.
    pub(crate) fn push_row(&mut self, targets: impl IntoIterator<Item = u32>) {
        self.targets.extend(targets);
        self.end_row();
    }

    pub(crate) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub(crate) fn nodes(&self) -> Range<u32> {
        0..self.len() as u32
    }

    pub(crate) fn edge_count(&self) -> usize {
        self.targets.len()
    }

    /// The numbers of the edges that leave `node`.
    #[inline]
    pub(crate) fn span(&self, node: u32) -> Range<usize> {
        self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize
    }

    #[inline]
    pub(crate) fn row(&self, node: u32) -> &[u32] {
        &self.targets[self.span(node)]
    }

    /// Each node's strongly connected component. No edge leads to a higher component.
    ///
    /// This is Tarjan's algorithm with its own stack, since a path can be millions of nodes long.
    pub(crate) fn components(&self) -> Vec<u32> {
        const NONE: u32 = u32::MAX;
        let mut component = vec![NONE; self.len()];
        // The lowest visit number that a node reaches: 0 before its visit, NONE once it is placed.
        let mut low = vec![0; self.len()];
        let mut visits = 0;
        let mut found = 0;
        let mut open = Vec::new();
        let mut path = Vec::new();
        for root in self.nodes() {
            let mut entering = (low[root as usize] == 0).then_some(root);
            loop {
                if let Some(node) = entering.take() {
                    visits += 1;
                    low[node as usize] = visits;
                    open.push(node);
                    path.push((node, visits, self.starts[node as usize]));
                }
                let Some((node, visit, edge)) = path.last_mut() else { break };
                let node = *node as usize;
                while *edge < self.starts[node + 1] {
                    let target = self.targets[*edge as usize];
                    if low[target as usize] == 0 {
                        entering = Some(target);
                        break;
                    }
                    low[node] = low[node].min(low[target as usize]);
                    *edge += 1;
                }
                if entering.is_some() {
                    continue;
                }
                if low[node] == *visit {
                    while component[node] == NONE {
                        let member = open.pop().expect("an unplaced node is open") as usize;
                        component[member] = found;
                        low[member] = NONE;
                    }
                    found += 1;
                }
                path.pop();
            }
        }
        component
    }

    /// The components that no edge leaves, each in ascending order.
    pub(crate) fn closed_classes(&self) -> Vec<Vec<u32>> {
        let component = self.components();
        let of = |node: u32| component[node as usize] as usize;
        let mut leaks = vec![false; self.len()];
        for node in self.nodes() {
            leaks[of(node)] |= self.row(node).iter().any(|&next| of(next) != of(node));
        }
        let mut closed: Vec<u32> = self.nodes().filter(|&node| !leaks[of(node)]).collect();
        closed.sort_by_key(|&node| of(node));
        closed.chunk_by(|&a, &b| of(a) == of(b)).map(<[u32]>::to_vec).collect()
    }
}
