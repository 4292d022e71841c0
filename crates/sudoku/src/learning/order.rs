//! Which variable to decide next: the one most involved in recent conflicts.

/// Each conflict counts this much more than the one before.
const GROWTH: f64 = 1.0 / 0.97;
/// Activities are scaled down here, long before they could overflow.
const RESCALE_AT: f64 = 1e100;
const ABSENT: u32 = u32::MAX;

/// A binary max-heap of variables by activity, which knows where each one stands.
pub(super) struct Order {
    activity: Vec<f64>,
    increment: f64,
    heap: Vec<u32>,
    slots: Vec<u32>,
}

impl Order {
    pub fn new(activity: Vec<f64>) -> Self {
        let variables = activity.len();
        let mut order =
            Self { activity, increment: 1.0, heap: Vec::new(), slots: vec![ABSENT; variables] };
        (0..variables).for_each(|variable| order.insert(variable));
        order
    }

    pub fn insert(&mut self, variable: usize) {
        if self.slots[variable] == ABSENT {
            self.heap.push(variable as u32);
            self.rise(self.heap.len() - 1);
        }
    }

    pub fn pop(&mut self) -> Option<usize> {
        let top = (!self.heap.is_empty()).then(|| self.heap.swap_remove(0) as usize)?;
        self.slots[top] = ABSENT;
        if !self.heap.is_empty() {
            self.sink(0);
        }
        Some(top)
    }

    pub fn bump(&mut self, variable: usize) {
        self.activity[variable] += self.increment;
        if self.slots[variable] != ABSENT {
            self.rise(self.slots[variable] as usize);
        }
    }

    pub fn decay(&mut self) {
        self.increment *= GROWTH;
        if self.increment > RESCALE_AT {
            self.activity.iter_mut().for_each(|activity| *activity /= self.increment);
            self.increment = 1.0;
        }
    }

    fn activity_at(&self, slot: usize) -> f64 {
        self.activity[self.heap[slot] as usize]
    }

    fn put(&mut self, slot: usize, variable: u32) {
        self.heap[slot] = variable;
        self.slots[variable as usize] = slot as u32;
    }

    fn rise(&mut self, mut slot: usize) {
        let (variable, activity) = (self.heap[slot], self.activity_at(slot));
        while slot > 0 && self.activity_at((slot - 1) / 2) < activity {
            self.put(slot, self.heap[(slot - 1) / 2]);
            slot = (slot - 1) / 2;
        }
        self.put(slot, variable);
    }

    fn sink(&mut self, mut slot: usize) {
        let (variable, activity) = (self.heap[slot], self.activity_at(slot));
        while 2 * slot + 1 < self.heap.len() {
            let (left, right) = (2 * slot + 1, (2 * slot + 2).min(self.heap.len() - 1));
            let child = if self.activity_at(right) > self.activity_at(left) { right } else { left };
            if self.activity_at(child) <= activity {
                break;
            }
            self.put(slot, self.heap[child]);
            slot = child;
        }
        self.put(slot, variable);
    }
}
