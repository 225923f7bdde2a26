package kernel

import "time"

// A node is a thread's place in its run queue's tree: a treap, in the order of
// virtual deadlines. Each node knows the least virtual time below it, so the
// first eligible thread is found in one descent, however many threads there are.
type node struct {
	left, right *Thread
	leastTime   time.Duration
	arrival     uint64
}

// before breaks a tie by order of arrival.
func (t *Thread) before(other *Thread) bool {
	return t.virtualDeadline < other.virtualDeadline || t.virtualDeadline == other.virtualDeadline && t.arrival < other.arrival
}

// above decides which of two nodes is nearer the root, by a hash that is as good as chance.
func (t *Thread) above(other *Thread) bool {
	const golden = 0x9E3779B97F4A7C15
	return t.arrival*golden > other.arrival*golden
}

func (t *Thread) withChildren(left, right *Thread) *Thread {
	t.left, t.right, t.leastTime = left, right, t.virtualTime
	if left != nil {
		t.leastTime = min(t.leastTime, left.leastTime)
	}
	if right != nil {
		t.leastTime = min(t.leastTime, right.leastTime)
	}
	return t
}

// insert adds t to a tree. Its virtual time and deadline must then stay as they are.
func insert(root **Thread, t *Thread) {
	for n := *root; n != nil && n.above(t); n = *root {
		n.leastTime = min(n.leastTime, t.virtualTime)
		root = &n.right
		if t.before(n) {
			root = &n.left
		}
	}
	*root = t.withChildren(split(*root, t))
}

// split returns the trees of those before t, and those after it.
func split(root, t *Thread) (left, right *Thread) {
	switch {
	case root == nil:
		return nil, nil
	case t.before(root):
		left, right = split(root.left, t)
		return left, root.withChildren(right, root.right)
	default:
		left, right = split(root.right, t)
		return root.withChildren(root.left, left), right
	}
}

// without returns the tree that is left when t is taken out.
func without(root, t *Thread) *Thread {
	switch {
	case root == t:
		return join(t.left, t.right)
	case t.before(root):
		return root.withChildren(without(root.left, t), root.right)
	default:
		return root.withChildren(root.left, without(root.right, t))
	}
}

func join(left, right *Thread) *Thread {
	switch {
	case left == nil:
		return right
	case right == nil:
		return left
	case left.above(right):
		return left.withChildren(left.left, join(left.right, right))
	default:
		return right.withChildren(join(left, right.left), right.right)
	}
}
